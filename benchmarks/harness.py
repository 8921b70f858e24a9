"""A real `rastro serve` on a throwaway data folder, and a client that adds as little as it can."""

import http.client
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import neo4j
import psutil
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.locomo import Conversation
from memory_graph.data_folder import DataFolder
from memory_graph.store.embedded.ports import free_port

TEN_HITS = """query ($id: ID!, $text: String!) {
  user(id: $id) { recall(query: $text, limit: 10) { text score item { id } messages { externalId } } } }"""


class Refused(Exception):
    """A mutation answered with `userErrors`."""


class Client:
    def __init__(self, url: str, key: str) -> None:
        self._connection = http.client.HTTPConnection(url.removeprefix("http://"))
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        self._used = 0.0

    def __call__(self, query: str, /, **variables: Any) -> Any:
        """The value of the operation's first field. Any error or refusal stops the benchmark."""
        if time.monotonic() - self._used > 4:  # The server closes idle connections.
            self._connection.close()
        body = json.dumps({"query": query, "variables": variables}).encode()
        self._connection.request("POST", "/graphql", body, self._headers)
        answer = json.loads(self._connection.getresponse().read())
        self._used = time.monotonic()
        value = next(iter((answer.get("data") or {}).values()), None)
        if answer.get("errors"):
            raise RuntimeError(answer)
        if isinstance(value, dict) and value.get("userErrors"):
            raise Refused(value["userErrors"])
        return value

    def mutate(self, name: str, input_type: str, selection: str, /, **fields: Any) -> Any:
        operation = (
            f"mutation ($i: {input_type}!) {{ {name}(input: $i) {{ {selection} userErrors {{ message }} }} }}"
        )
        return next(iter(self(operation, i=fields).values()))

    def create_key(self, role: str, agent_id: str) -> str:
        return str(self.mutate("apiKeyCreate", "ApiKeyCreateInput", "secret", role=role, agentId=agent_id))

    def add_fact(self, agent_id: str, user: str | None, text: str) -> str:
        details = {"agentId": agent_id, "userExternalId": user, "text": text}
        return str(self.mutate("factAdd", "FactAddInput", "fact { id }", **details)["id"])

    def create_agent(self, finds_uses: bool = False) -> str:
        """Uses are off unless asked for, since their search would run beside whatever is being timed."""
        details = {"name": "Benchmark", "findsUses": finds_uses}
        return str(self.mutate("agentCreate", "AgentCreateInput", "agent { id }", **details)["id"])

    def start_session(self, agent_id: str, user: str, mode: str = "LIVE") -> str:
        details = {"agentId": agent_id, "userExternalId": user, "mode": mode}
        return str(self.mutate("sessionStart", "SessionStartInput", "session { id }", **details)["id"])

    def prepare(self, session_id: str, message: str, selection: str = "id manifest { messages }") -> Any:
        return self.mutate(
            "turnPrepare", "TurnInput", f"turn {{ {selection} }}", sessionId=session_id, message=message
        )

    def complete(self, turn_id: str, reply: str) -> None:
        self.mutate("turnComplete", "TurnCompleteInput", "turn { id }", turnId=turn_id, reply=reply)

    def import_session(self, agent_id: str, user: str, messages: Sequence[dict[str, Any]]) -> str:
        """Returns the user's id."""
        details = {"agentId": agent_id, "userExternalId": user, "messages": messages}
        session = self.mutate(
            "transcriptImport", "TranscriptImportInput", "session { user { id } }", **details
        )
        return str(session["user"]["id"])

    def import_conversation(self, agent_id: str, conversation: Conversation, user: str | None = None) -> str:
        for session in conversation.sessions:
            messages = [
                {
                    "role": m.role,
                    "name": m.speaker or None,
                    "text": m.text,
                    "at": m.at.isoformat(),
                    "externalId": m.id,
                }
                for m in session.messages
            ]
            user_id = self.import_session(agent_id, user or conversation.id, messages)
        return user_id

    def settle(self, agent_id: str) -> None:
        while self("query ($id: ID!) { agent(id: $id) { pendingJobCount } }", id=agent_id)["pendingJobCount"]:
            time.sleep(0.1)


@dataclass(frozen=True)
class Rastro:
    url: str
    folder: DataFolder
    pid: int
    bolt: neo4j.Driver
    log: Path

    def client(self, key: str | None = None) -> Client:
        return Client(self.url, key or self.folder.secret("admin_key"))

    @property
    def megabytes(self) -> float:
        """The server's resident memory, Neo4j's aside."""
        return psutil.Process(self.pid).memory_info().rss / 1e6

    @property
    def processor_seconds(self) -> tuple[float, float]:
        """What Rastro's processes have used so far, and what Neo4j has."""
        processes = [server := psutil.Process(self.pid), *server.children(recursive=True)]
        seconds = [(each.name() == "java", sum(each.cpu_times()[:2])) for each in processes]
        return sum(s for is_java, s in seconds if not is_java), sum(s for is_java, s in seconds if is_java)

    @property
    def cache_megabytes(self) -> float:
        """How much of that is working sets, by the server's own estimate."""
        return self.metric("rastro_cache_bytes") / 1e6

    def metric(self, name: str, **labels: str) -> float:
        with closing(http.client.HTTPConnection(self.url.removeprefix("http://"))) as connection:
            connection.request("GET", "/metrics")
            families = text_string_to_metric_families(connection.getresponse().read().decode())
        samples = (sample for family in families for sample in family.samples)
        return sum(each.value for each in samples if (each.name, each.labels) == (name, labels))


@contextmanager
def running_rastro(checkout: Path = Path(__file__).parents[1], /, **settings: object) -> Iterator[Rastro]:
    """Serves a checkout's code, with default settings but for those given, whatever the caller's environment says."""
    with tempfile.TemporaryDirectory(prefix="rastro-benchmark-") as scratch:
        folder, log = (
            DataFolder(str(settings.get("data_dir") or Path(scratch) / "data")),
            Path(scratch) / "log",
        )
        settings = {"data_dir": folder.path, "port": 0, "bolt_port": free_port(), **settings}
        environment = {name: value for name, value in os.environ.items() if not name.startswith("RASTRO_")}
        environment |= {f"RASTRO_{name.upper()}": str(value) for name, value in settings.items()}
        environment["PYTHONPATH"] = str(checkout.resolve())
        command = [sys.executable, "-m", "graph_api", "serve"]
        with (
            log.open("w") as output,
            subprocess.Popen(command, cwd=scratch, env=environment, stdout=output, stderr=output) as process,
        ):
            try:
                while not (server := folder.running()):
                    if process.poll() is not None:
                        raise RuntimeError(f"The server did not start:\n{log.read_text()}")
                    time.sleep(0.02)
                login = server.neo4j_user, folder.secret("neo4j_password")
                with neo4j.GraphDatabase.driver(
                    server.neo4j_uri, auth=login, telemetry_disabled=True, notifications_min_severity="OFF"
                ) as bolt:
                    yield Rastro(server.url, folder, process.pid, bolt, log)
            finally:
                process.terminate()


def timed(work: Callable[..., Any], /, *arguments: Any, **options: Any) -> tuple[float, Any]:
    """Milliseconds, and the result."""
    start = time.perf_counter()
    result = work(*arguments, **options)
    return (time.perf_counter() - start) * 1000, result


def spread(milliseconds: Sequence[float]) -> str:
    return f"median {median(milliseconds):.1f} ms, p95 {quantiles(milliseconds, n=20)[-1]:.1f} ms"


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
