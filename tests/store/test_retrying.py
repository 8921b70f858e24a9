"""The real driver on a real Neo4j, through a relay that plays a cluster's faults."""

import asyncio
import re
import socket
import struct
import threading
from contextlib import suppress
from dataclasses import replace

import pytest
from neo4j import exceptions

from memory_graph.model.errors import DatabaseUnavailable
from memory_graph.store import retrying
from memory_graph.store.database import connect
from memory_graph.store.retrying import Retries

WRITE = "CREATE (:Probe) RETURN 'probe' AS it"
READ = "RETURN 'probe' AS it"
STATEMENT, COMMIT = b"RETURN 'probe'", b"\x00\x02\xb0\x12\x00\x00"
LAST_ANSWER = re.compile(b"t_last|bookmark")
SYNTAX_ERROR = "Neo.ClientError.Statement.SyntaxError"
NOT_A_LEADER = "Neo.ClientError.Cluster.NotALeader"


def packed(text):
    return bytes([0xD0, len(text)]) + text.encode()


class Relay:
    """`refusals` holds the codes that the next statements fail with. The answer to `lose_answer_to` never comes."""

    def __init__(self, port):
        self.refusals, self.lose_answer_to = [], None
        self._target, self.listener = port, socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                far, cut = socket.create_connection(("127.0.0.1", self._target)), threading.Event()
                for carry in (self._to_neo4j, self._to_driver):
                    threading.Thread(target=carry, args=(near, far, cut), daemon=True).start()

    def _to_neo4j(self, near, far, cut):
        with suppress(OSError):
            while data := near.recv(65536):
                if self.lose_answer_to and self.lose_answer_to in data:
                    self.lose_answer_to = None
                    cut.set()
                far.sendall(data.replace(STATEMENT, STATEMENT[::-1]) if self.refusals else data)
            far.shutdown(socket.SHUT_RDWR)

    def _to_driver(self, near, far, cut):
        with suppress(OSError):
            while (data := far.recv(65536)) and not (cut.is_set() and LAST_ANSWER.search(data)):
                near.sendall(self._refusing(data) if packed(SYNTAX_ERROR) in data else data)
            near.shutdown(socket.SHUT_RDWR)

    def _refusing(self, data):
        """Changes the code in Bolt's FAILURE message, and the length of the chunk that holds it."""
        start, code = data.index(b"\xb1\x7f") - 2, self.refusals.pop(0)
        [length] = struct.unpack_from(">H", data, start)
        header = struct.pack(">H", length + len(code) - len(SYNTAX_ERROR))
        return data[:start] + header + data[start + 2 :].replace(packed(SYNTAX_ERROR), packed(code))


@pytest.fixture
def relay(login, emptied):
    relay = Relay(int(login.uri.rpartition(":")[2]))
    yield relay
    relay.listener.close()


@pytest.fixture
def send(relay, login, monkeypatch):
    monkeypatch.setattr("memory_graph.store.database.statement", lambda text: text)

    def run(text, how="alone", scheme="neo4j"):
        async def connected():
            uri = f"{scheme}://127.0.0.1:{relay.listener.getsockname()[1]}"
            async with connect(replace(login, uri=uri)) as database:
                if how == "alone":
                    return await database.run(text)
                return await database.transact(lambda transaction: transaction.run(text))

        return asyncio.run(connected())

    return run


@pytest.fixture
def written(cypher):
    return lambda: len(cypher("MATCH (probe:Probe) RETURN probe"))


@pytest.mark.parametrize("how", ["alone", "in a transaction"])
@pytest.mark.parametrize(
    "code",
    [
        NOT_A_LEADER,
        "Neo.ClientError.General.ForbiddenOnReadOnlyDatabase",
        "Neo.TransientError.Transaction.Outdated",
        "Neo.TransientError.Transaction.DeadlockDetected",
    ],
)
def test_what_neo4j_undid_and_the_driver_would_retry_is_sent_again(relay, send, written, code, how):
    relay.refusals = [code] * 3

    assert send(WRITE, how) == [{"it": "probe"}]
    assert (relay.refusals, written()) == ([], 1)


@pytest.mark.parametrize("scheme", ["neo4j", "bolt"])
def test_a_leader_that_never_comes_is_told_as_that(relay, send, written, monkeypatch, scheme):
    monkeypatch.setattr(retrying, "RETRY_SECONDS", 0)
    relay.refusals = [NOT_A_LEADER] * 9

    with pytest.raises(DatabaseUnavailable, match="no leader"):
        send(WRITE, scheme=scheme)
    assert written() == 0


@pytest.mark.parametrize("scheme", ["neo4j", "bolt"])
@pytest.mark.parametrize(("how", "lost"), [("alone", STATEMENT), ("in a transaction", COMMIT)])
def test_a_write_that_may_have_been_committed_is_not_sent_again(relay, send, written, how, lost, scheme):
    relay.lose_answer_to = lost

    with pytest.raises(DatabaseUnavailable, match="not answering"):
        send(WRITE, how, scheme)
    assert written() == 1


@pytest.mark.parametrize("scheme", ["neo4j", "bolt"])
@pytest.mark.parametrize(("text", "how", "nodes"), [(READ, "alone", 0), (WRITE, "in a transaction", 1)])
def test_a_read_or_an_open_transaction_outlives_its_connection(
    relay, send, written, text, how, nodes, scheme
):
    relay.lose_answer_to = STATEMENT

    assert send(text, how, scheme) == [{"it": "probe"}]
    assert (relay.lose_answer_to, written()) == (None, nodes)


@pytest.mark.parametrize(
    ("code", "raised"),
    [
        ("Neo.DatabaseError.Transaction.TransactionCommitFailed", DatabaseUnavailable),
        ("Neo.TransientError.Transaction.Terminated", DatabaseUnavailable),
        ("Neo.ClientError.Statement.TypeError", exceptions.CypherTypeError),
    ],
)
def test_what_the_driver_would_not_retry_is_sent_once(relay, send, code, raised):
    relay.refusals = [code] * 2

    with pytest.raises(raised):
        send(WRITE)
    assert relay.refusals == [code]


def test_a_write_waits_through_an_election_since_it_was_never_sent():
    error = exceptions.SessionExpired("Failed to obtain connection towards 'WRITE' server.")
    error.__cause__ = exceptions.WriteServiceUnavailable("No write service currently available")
    retries = Retries(repeatable=False)

    waits = [retries.wait_after(error) for _ in range(40)]

    assert max(waits[:3]) < 0.05 < max(waits) <= 2
