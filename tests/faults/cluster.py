"""The Compose arrangement as processes: Neo4j, Redis, an API server and workers, each of which can be killed."""

import signal
import socket
import subprocess
from contextlib import ExitStack

import psutil

from memory_graph.data_folder import DataFolder
from memory_graph.progress import silent
from memory_graph.store.embedded import embedded_neo4j
from tests.support.api import Api, eventually
from tests.support.command import Command, on_database
from tests.support.ports import spare_port
from tests.support.programs import redis_server


class Cluster:
    def __init__(self, folder, model):
        self._redis_server = redis_server()
        self._folder, self._model, self._stack = folder, model, ExitStack()
        self._ports = {name: spare_port() for name in ("neo4j", "redis", "api")}
        self._data = DataFolder(folder / "neo4j")
        self.api = Api(f"http://127.0.0.1:{self._ports['api']}")

    def __enter__(self):
        with self._stack as stack:
            stack.enter_context(self._data.claim())
            for part in ("neo4j", "redis", "api", "worker"):
                self.start(part)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def start(self, part):
        setattr(self, f"_{part}", getattr(self, f"_start_{part}")())

    def kill(self, part):
        process = getattr(self, f"_{part}")
        process.send_signal(signal.SIGKILL)
        process.wait(30)

    def rastro(self, command, **more):
        settings = on_database(self.login) | {
            "redis_url": f"redis://127.0.0.1:{self._ports['redis']}/0",
            "extraction_model": "openai/extractor",
            "model_api_base": self._model.url,
        }
        started = Command(self._folder / command, command, **settings, **more)
        self._stack.callback(started.stop)
        started.printed("is ready")
        return started

    def _start_neo4j(self):
        before = set(psutil.Process().children())
        starting = embedded_neo4j(self._data, password=None, bolt_port=self._ports["neo4j"], progress=silent)
        self.login = self._stack.enter_context(starting)
        [jvm] = set(psutil.Process().children()) - before
        return jvm

    def _start_redis(self):
        options = ["--port", str(self._ports["redis"]), "--bind", "127.0.0.1", "--save", ""]
        process = subprocess.Popen(
            [self._redis_server, *options], cwd=self._folder, stdout=subprocess.DEVNULL
        )
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)

        def listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self._ports["redis"])) == 0

        eventually(listening)
        return process

    def _start_api(self):
        return psutil.Process(self.rastro("serve", port=self._ports["api"]).pid)

    def _start_worker(self):
        return psutil.Process(self.rastro("worker").pid)
