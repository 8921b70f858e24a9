"""The `rastro` command as a process of its own."""

import os
import re
import signal

import psutil

from tests.support.api import eventually
from tests.support.launching import launch
from tests.support.server import ADMIN_KEY, TRACE_KEY


def on_database(login):
    """The settings that put a process on the tests' shared Neo4j."""
    return {
        "neo4j_uri": login.uri,
        "neo4j_user": login.user,
        "neo4j_password": login.password,
        "admin_key": ADMIN_KEY,
        "trace_key": TRACE_KEY,
        "embedding_model": "english",
    }


def finished(command, status=0):
    assert command.wait() == status, command.output
    assert "Traceback" not in command.output
    return command.output


class Command:
    """With `new_interpreter` it makes its own imports, as it does for a user."""

    def __init__(self, folder, *arguments, new_interpreter=False, **settings):
        folder.mkdir(exist_ok=True)
        self._log = folder / f"{len(list(folder.glob('*.log')))}.log"
        settings = {"data_dir": folder / "data", "port": 0, "warm_up": False, **settings}
        environment = {f"RASTRO_{name.upper()}": str(value) for name, value in settings.items()}
        environment = {**os.environ, "COLUMNS": "200", **environment}
        self._process = launch([*map(str, arguments)], folder, environment, self._log, new_interpreter)
        self.pid = self._process.pid

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def printed(self, pattern):
        eventually(lambda: re.search(pattern, self.output) or not self._process.is_alive(), seconds=600)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    @property
    def url(self):
        return self.printed(r"http://127\.0\.0\.1:\d+(?=\D)")[0]

    def wait(self):
        self._process.join(600)
        assert not self._process.is_alive(), self.output
        return self._process.exitcode

    def children(self):
        return psutil.Process(self.pid).children(recursive=True)

    def stop(self, how=signal.SIGINT):
        if self._process.is_alive():
            os.killpg(self.pid, how)
        return self.wait()
