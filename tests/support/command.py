"""The `rastro` command as a process of its own."""

import os
import re
import signal
import subprocess
import sys

import psutil

from tests.support.api import eventually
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
    def __init__(self, folder, *arguments, **settings):
        folder.mkdir(exist_ok=True)
        self._log = folder / f"{len(list(folder.glob('*.log')))}.log"
        settings = {"data_dir": folder / "data", "port": 0, **settings}
        environment = {f"RASTRO_{name.upper()}": str(value) for name, value in settings.items()}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "graph_api", *map(str, arguments)],
                cwd=folder,
                env={**os.environ, "COLUMNS": "200", **environment},
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def printed(self, pattern):
        eventually(lambda: re.search(pattern, self.output) or self.process.poll() is not None, seconds=600)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    @property
    def url(self):
        return self.printed(r"http://127\.0\.0\.1:\d+(?=\D)")[0]

    def wait(self):
        return self.process.wait(600)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.wait()
