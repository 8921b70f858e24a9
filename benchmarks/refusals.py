"""How long a request past each limit takes to be refused, and what many of them leave in memory.

    python -m benchmarks.refusals

The limits are the defaults. Exits with 1 if a refusal does not name its setting.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from statistics import median
from typing import Any

import httpx
import typer
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.harness import Rastro, machine, running_rastro, timed

Attempt = Callable[[], tuple[float, str]]
"""Gives the milliseconds from sending to being refused, and the refusal."""

_MOST_TRIES = 1000
_SETTLING_SECONDS = 12
_PAGES = "agents(first: $n) { nodes { users(first: $n) { nodes { sessions(first: $n) { nodes { id } } } } } }"
_PREPARE = "mutation ($i: TurnInput!) { turnPrepare(input: $i) { userErrors { message } } }"
_IMPORT = "mutation ($i: TranscriptImportInput!) { transcriptImport(input: $i) { userErrors { message } } }"


def first_refusal(attempt: Attempt, mark: str) -> tuple[float, str]:
    answers = (attempt() for _ in range(_MOST_TRIES))
    return next((answer for answer in answers if mark in answer[1]), (0, "no refusal"))


def over_http(rastro: Rastro, http: httpx.Client, agent_id: str) -> dict[str, Attempt]:
    def posting(content: Callable[[], Any], **headers: str) -> Attempt:
        return lambda: timed(lambda: http.post("/graphql", content=content(), headers=headers).text)

    def asking(query: str, **variables: Any) -> Attempt:
        body = json.dumps({"query": query, "variables": variables}).encode()
        return posting(lambda: body)

    client, megabyte = rastro.client(), b" " * 1_000_000
    session_id, too_much = client.start_session(agent_id, "ana"), megabyte * 17
    whose, hello = {"agentId": agent_id, "userExternalId": "ana"}, b'{"query": "{ __typename }"}'
    token = client.mutate("apiKeyCreate", "ApiKeyCreateInput", "secret", role="END_USER", **whose)
    hurried = posting(lambda: hello, Authorization=f"Bearer {token}")
    said = {"role": "USER", "text": "Hello", "at": "2026-01-05T10:00:00Z"}

    def past_the_rate() -> tuple[float, str]:
        return first_refusal(hurried, "errors")

    return {
        "MAX_BODY_BYTES, declared": posting(lambda: too_much),
        "MAX_BODY_BYTES, in chunks": posting(lambda: iter([megabyte] * 17)),
        "MAX_MESSAGE_CHARS": asking(_PREPARE, i={"sessionId": session_id, "message": "word " * 200_000}),
        "MAX_IMPORT_MESSAGES": asking(_IMPORT, i=whose | {"messages": [said] * 10_001}),
        "MAX_QUERY_CHARS": asking("{ __typename }" + " " * 1_000_000),
        "MAX_QUERY_TOKENS": asking("{ " + " ".join(f"a{n}: __typename" for n in range(5000)) + " }"),
        "MAX_QUERY_DEPTH": asking("{ " + "a { " * 1000 + "}" * 1001),
        "MAX_QUERY_ALIASES": asking("{ " + "__typename " * 4990 + "}"),
        "MAX_QUERY_COST": asking(f"query ($n: Int) {{ {_PAGES} }}", n=200),
        "END_USER_REQUESTS_PER_MINUTE": past_the_rate,
    }


@contextmanager
def socket_to(rastro: Rastro) -> Iterator[ClientConnection]:
    address = rastro.url.replace("http", "ws") + "/graphql"
    with connect(address, subprotocols=[Subprotocol("graphql-transport-ws")], proxy=None) as socket:
        key = {"Authorization": f"Bearer {rastro.folder.secret('admin_key')}"}
        exchange(socket, json.dumps({"type": "connection_init", "payload": key}))
        yield socket


def exchange(socket: ClientConnection, message: str) -> str:
    try:
        socket.send(message)
        return str(socket.recv(60))
    except ConnectionClosedError as closed:
        return str(closed)


def over_sockets(rastro: Rastro, socket: ClientConnection, agent_id: str) -> dict[str, Attempt]:
    ids, watch = count(), {"query": f'subscription {{ memoryChanged(id: "{agent_id}") {{ id }} }}'}

    def subscribe() -> tuple[float, str]:
        return timed(
            exchange, socket, json.dumps({"id": str(next(ids)), "type": "subscribe", "payload": watch})
        )

    def one_too_many() -> tuple[float, str]:
        return first_refusal(subscribe, '"error"')

    def too_long() -> tuple[float, str]:
        with socket_to(rastro) as own:
            return timed(exchange, own, " " * 1_000_001)

    return {"MAX_SOCKET_MESSAGE_BYTES": too_long, "MAX_SUBSCRIPTIONS": one_too_many}


def refused_in(name: str, attempt: Attempt) -> float:
    milliseconds, refusal = attempt()
    if f"RASTRO_{name.partition(',')[0]}" not in refusal:
        raise SystemExit(f"{name} gave: {refusal[:300]}")
    return milliseconds


def main(repeats: int = 100) -> None:
    with running_rastro(embedding_model="english") as rastro:
        agent_id, key = rastro.client().create_agent(), rastro.folder.secret("admin_key")
        http = httpx.Client(base_url=rastro.url, headers={"Authorization": f"Bearer {key}"}, timeout=60)
        with http, socket_to(rastro) as socket:
            attempts = over_http(rastro, http, agent_id) | over_sockets(rastro, socket, agent_id)
            print(f"{machine()}; the server holds {rastro.megabytes:.0f} MB")
            for name, attempt in attempts.items():
                times = [refused_in(name, attempt) for _ in range(repeats)]
                print(
                    f"{name:30} median {median(times):5.1f} ms, slowest {max(times):5.1f}; "
                    f"then {rastro.megabytes:.0f} MB",
                    flush=True,
                )
        time.sleep(_SETTLING_SECONDS)
        print(f"After {_SETTLING_SECONDS} s the server holds {rastro.megabytes:.0f} MB")


if __name__ == "__main__":
    typer.run(main)
