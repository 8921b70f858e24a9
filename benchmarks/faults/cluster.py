"""Neo4j, Redis, two servers and a worker, as processes that can be killed."""

import os
import random
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from memory_graph.data_folder import DataFolder
from memory_graph.progress import silent
from memory_graph.store.database import Login
from memory_graph.store.embedded import Supervisor, embedded_neo4j
from memory_graph.store.embedded.process import running_process

ADMIN_KEY = "the-admin-key"
SERVERS = ("server-1", "server-2")
PARTS = ("worker", *SERVERS, "redis", "neo4j")

_START_SECONDS = 600


def wait_until(check: Callable[[], object], seconds: float) -> bool:
    """Returns whether it came true in time."""
    deadline = time.monotonic() + seconds
    while not (held := check()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return bool(held)


class Cluster:
    """Leases, sweeps and retries have their default settings. Neo4j is brought back by Rastro's own supervisor."""

    def __init__(self, folder: Path, redis_server: str, model_url: str, stack: ExitStack) -> None:
        self._folder, self._redis_server, self._model_url, self._stack = (
            folder,
            redis_server,
            model_url,
            stack,
        )
        self._ports = dict(zip(PARTS, _spare_ports(), strict=False))
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._log_numbers = count()
        self._logs: dict[str, Path] = {}
        self._data = DataFolder(folder / "neo4j")
        self._supervisor = Supervisor(on_giving_up=lambda: None)
        self.urls = [f"http://127.0.0.1:{self._ports[server]}" for server in SERVERS]
        stack.enter_context(self._data.claim())
        self.login: Login = stack.enter_context(
            embedded_neo4j(
                self._data,
                password=None,
                bolt_port=self._ports["neo4j"],
                progress=silent,
                supervisor=self._supervisor,
            )
        )

    def start(self, *parts: str) -> None:
        """Starts them side by side, and waits until all are ready. Any other name is one more worker."""
        for part in parts:
            if part != "neo4j":
                self._launch(part)
        for part in parts:
            if not wait_until(partial(self._is_ready, part), _START_SECONDS):
                raise RuntimeError(f"{part} did not start.")

    def kill(self, part: str) -> None:
        if part != "neo4j":
            _kill(self._processes[part])
            return
        jvm = running_process(self._data.neo4j_home)
        assert jvm
        jvm.kill()
        wait_until(lambda: self._supervisor.trouble, _START_SECONDS)

    def stop(self, part: str) -> int:
        """Stops it in good order, and returns its exit code."""
        self._processes[part].terminate()
        return self._processes[part].wait(_START_SECONDS)

    def unexpected_errors(self) -> list[str]:
        """Returns the lines that any process has logged with a traceback."""
        lines = (line for log in self._folder.glob("*.log") for line in log.read_text().splitlines())
        return [line for line in lines if 'File \\"' in line or line.startswith("Traceback")]

    def _launch(self, part: str) -> None:
        port = self._ports.get(part, 0)
        command = [sys.executable, "-m", "graph_api", "serve" if part in SERVERS else "worker"]
        if part == "redis":
            command = [self._redis_server, "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
        self._logs[part] = self._folder / f"{next(self._log_numbers)}-{part}.log"
        with self._logs[part].open("w") as log:
            self._processes[part] = process = subprocess.Popen(
                command, cwd=self._folder, env=self._environment(part, port), stdout=log, stderr=log
            )
        self._stack.callback(_kill, process)

    def _environment(self, part: str, port: int) -> dict[str, str]:
        settings = {
            "data_dir": self._folder / part,
            "port": port,
            "neo4j_uri": self.login.uri,
            "neo4j_password": self.login.password,
            "redis_url": f"redis://127.0.0.1:{self._ports['redis']}/0",
            "admin_key": ADMIN_KEY,
            "trace_key": "the-trace-key",
            "embedding_model": "openai/embedder",
            "model": "openai/chat",
            "extraction_model": "openai/background",
            "model_api_base": self._model_url,
            "log_level": "warning",
        }
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("RASTRO_")}
        return inherited | {f"RASTRO_{name.upper()}": str(value) for name, value in settings.items()}

    def _is_ready(self, part: str) -> bool:
        if part == "neo4j":
            if self._supervisor.failure:
                raise self._supervisor.failure
            return not self._supervisor.trouble
        output = self._logs[part].read_text()
        if self._processes[part].poll() is not None:
            raise RuntimeError(f"{part} stopped while starting:\n{output}")
        return "ready to accept" in output.lower() if part == "redis" else "is ready" in output


def _spare_ports() -> Iterator[int]:
    """Yields free ports below those that the system hands out, one of which could be taken while its part is down."""
    for port in random.sample(range(20_000, 30_000), 100):
        with suppress(OSError):
            socket.create_server(("127.0.0.1", port)).close()
            yield port


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


@contextmanager
def running_cluster(folder: Path, redis_server: str, model_url: str) -> Iterator[Cluster]:
    with ExitStack() as stack:
        cluster = Cluster(folder, redis_server, model_url, stack)
        cluster.start("redis")
        cluster.start("worker", *SERVERS)
        yield cluster
