"""Starts `rastro` by forking a process that has already imported it, which saves seconds a command."""

import multiprocessing
import os
import runpy
import signal
import sys

_FORKS = multiprocessing.get_context("forkserver")
# Not the command line itself, whose terminal reads the environment when it is imported.
_FORKS.set_forkserver_preload(["pytest", "graph_api.app"])


def launch(arguments, folder, environment, log, new_interpreter):
    """Returns the command's process, which leads a session of its own and writes to `log`."""
    ours, theirs = _FORKS.Pipe(duplex=False)
    process = _FORKS.Process(
        target=_become_rastro,
        args=(arguments, folder, environment, log, new_interpreter, theirs),
        daemon=True,
    )
    with ours:
        with theirs:
            process.start()
        ours.recv()
    return process


def _become_rastro(arguments, folder, environment, log, new_interpreter, parent):
    os.setsid()
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may run under nohup.
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("w") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    with parent:
        parent.send("Its process group can now be signalled.")
    if new_interpreter:
        os.execv(sys.executable, [sys.executable, "-m", "graph_api", *arguments])
    sys.argv[1:] = arguments
    runpy.run_module("graph_api", run_name="__main__", alter_sys=True)
