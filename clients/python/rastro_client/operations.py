"""What each of the client's methods does. It is written once, for the blocking client and the asynchronous one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import uuid4

from rastro_client import documents
from rastro_client.errors import RastroError
from rastro_client.messages import Message, message_inputs, renumbered
from rastro_client.records import Added, Change, Fact, Injection, Json, Result, Source, Trace, Turn, Use
from rastro_client.requests import Request, Steps


@dataclass
class Agent:
    named: str | None
    """Its id or name, or None for the key's own."""
    id: str | None = None


def add(
    agent: Agent,
    messages: str | Message | Sequence[Message],
    *,
    user_id: str,
    metadata: Mapping[str, Any] | None = None,
    wait: bool = True,
    idempotency_key: str | None = None,
) -> Steps[Added]:
    """Learns from what a user said, or from messages in OpenAI's chat format, which may have a datetime `at`.

    System messages, and those with no text, are left out. If it gives up waiting, the messages are still stored.
    """
    said = message_inputs(messages)
    details = {
        "agentId": (yield from _id_of(agent)),
        "userExternalId": user_id,
        "messages": list(said.values()),
        "metadata": metadata,
        "wait": wait,
        "idempotencyKey": idempotency_key or uuid4().hex,
    }
    payload = (yield Request(documents.ADD, {"input": details}))["memoryAdd"]
    if payload["session"] is None:
        raise renumbered(_refusal(payload), list(said))
    added = Added(list(map(Fact.of, payload["facts"])), payload["session"]["id"])
    if payload["userErrors"]:
        raise _refusal(payload, added)
    return added


def search(
    agent: Agent,
    query: str,
    *,
    user_id: str,
    limit: int = 10,
    metadata: Mapping[str, Any] | None = None,
    tags: Sequence[str] | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
    excerpts: bool = True,
    essential: bool = True,
    knowledge: bool = False,
    record: bool = True,
) -> Steps[list[Result]]:
    """Returns the user's essential facts, and then up to `limit` results for the query, best first.

    It is recorded as a turn. With `record=False` it writes nothing, and returns only the results for the query.
    """
    if knowledge and not record:
        raise RastroError("INVALID", "Only a recorded search has knowledge. Leave `record` out.", "knowledge")
    wanted = {"metadata": metadata, "tags": tags, "since": since, "until": until, "excerpts": excerpts}
    asked = {"agentId": (yield from _id_of(agent)), "query": query, "limit": limit, "filter": wanted}
    if not record:
        user = _found((yield Request(documents.RECALL, asked | {"user": user_id})), "agent")["user"]
        return list(map(Result.of, user["recall"])) if user else []
    asked |= {"userExternalId": user_id, "essential": essential, "knowledge": knowledge}
    payload = yield from _change(documents.SEARCH, input=asked | {"idempotencyKey": uuid4().hex})
    return list(map(Result.of, payload["results"]))


def get_all(agent: Agent, *, user_id: str, metadata: Mapping[str, Any] | None = None) -> Steps[list[Fact]]:
    """Returns all the user's facts, oldest first, but for those deleted, contradicted or held for review."""

    def facts(data: Json) -> Json | None:
        user = _found(data, "agent")["user"]
        return user["facts"] if user else None

    whose = {"agentId": (yield from _id_of(agent)), "user": user_id}
    found = yield from _every(documents.FACTS, facts, **whose, metadata=metadata)
    return [Fact.of(each) for each in found if not each["quarantined"]]


def get(_: Agent, fact_id: str) -> Steps[Fact]:
    """Returns a fact. A deleted one is NOT_FOUND here, and still has its `history` and `trace`."""
    fact = _found((yield Request(documents.FACT, {"id": fact_id})), "fact")
    if fact["deletedAt"]:
        raise RastroError("NOT_FOUND", "This fact was deleted.", "id")
    return Fact.of(fact)


def update(
    agent: Agent,
    fact_id: str,
    text: str | None = None,
    *,
    metadata: Mapping[str, Any] | None = None,
    tags: Sequence[str] | None = None,
    essential: bool | None = None,
) -> Steps[Fact]:
    """Changes what is given, the text first. Metadata and tags replace the old, so empty ones clear them."""
    given = {"metadata": metadata, "tags": tags, "essential": essential}
    details = {name: value for name, value in given.items() if value is not None}
    payload = None
    if text is not None:
        payload = yield from _change(documents.EDIT, id=fact_id, text=text)
    if details:
        payload = yield from _change(documents.UPDATE, id=fact_id, input=details)
    return Fact.of(payload["fact"]) if payload else (yield from get(agent, fact_id))


def delete(_: Agent, fact_id: str) -> Steps[None]:
    """Keeps a fact out of every later search and prompt. A builder can restore it."""
    yield from _change(documents.DELETE, id=fact_id)


def history(_: Agent, fact_id: str) -> Steps[list[Change]]:
    """Returns everything that has happened to a fact, oldest first."""
    fact = _found((yield Request(documents.HISTORY, {"id": fact_id})), "fact")
    texts = {each["number"]: each["text"] for each in fact["revisions"]}
    return [
        Change(
            each["kind"],
            datetime.fromisoformat(each["recordedAt"]),
            each["author"],
            each["revision"],
            texts[each["revision"]],
        )
        for each in fact["history"]
    ]


def trace(_: Agent, fact_id: str) -> Steps[Trace]:
    """Returns the words that a fact came from, every turn that received it, and the replies that seem to use it."""

    def every(document: str, field: str) -> Steps[list[Json]]:
        return _every(document, lambda data: data["fact"][field], id=fact_id)

    def turn(each: Json) -> tuple[str, datetime]:
        return each["turn"]["id"], datetime.fromisoformat(each["turn"]["at"])

    fact = _found((yield Request(documents.FACT, {"id": fact_id})), "fact")
    sources = yield from every(documents.SOURCES, "sources")
    injections = yield from every(documents.INJECTIONS, "injections")
    uses = yield from every(documents.USES, "uses")
    return Trace(
        Fact.of(fact),
        [Source(*turn(each), each["quote"]) for each in sources],
        [Injection(*turn(each), each["text"]) for each in injections],
        [Use(*turn(each), each["relation"], each["quote"]) for each in uses],
    )


def graphql(
    _: Agent, query: str, variables: Mapping[str, Any] | None = None, *, repeatable: bool = False
) -> Steps[Json]:
    """Sends any operation, and returns its `data`. It raises for `errors`, and for any `userErrors` that you select.

    Unless it is `repeatable`, it is sent again only when the server is known not to have run it.
    """
    data = yield Request(query, dict(variables or {}), repeatable)
    for payload in data.values():
        if isinstance(payload, dict) and payload.get("userErrors"):
            raise _refusal(payload)
    return data


def prepare_turn(agent: Agent, message: str, user_id: str, session_id: str | None) -> Steps[Turn]:
    if session_id is None:
        opening = {
            "agentId": (yield from _id_of(agent)),
            "userExternalId": user_id,
            "externalId": uuid4().hex,
        }
        session_id = str((yield from _change(documents.START, input=opening))["session"]["id"])
    else:
        session = _found((yield Request(documents.SESSION, {"id": session_id})), "session")
        if session["user"] != {"externalId": str(user_id)}:
            raise RastroError("INVALID", "This session is not that user's.", "session_id")
    details = {"sessionId": session_id, "message": message, "idempotencyKey": uuid4().hex}
    turn = (yield from _change(documents.PREPARE, input=details))["turn"]
    return Turn(turn["id"], session_id, turn["manifest"]["messages"])


def complete_turn(turn: Turn) -> Steps[None]:
    if turn.reply is None:
        raise RastroError(
            "INVALID", "Set `turn.reply` inside the block. The message is stored without one.", "reply"
        )
    yield from _change(documents.COMPLETE, input={"turnId": turn.id, "reply": turn.reply})


def _id_of(agent: Agent) -> Steps[str]:
    if agent.id is None:
        own = (yield Request(documents.OWN_AGENT, {}))["viewer"]["agent"]
        reached = [own] if own else (yield from _every(documents.AGENTS, lambda data: data["agents"]))
        found = [each for each in reached if agent.named in (None, each["id"], each["name"])]
        if len(found) != 1:
            raise RastroError(
                "NOT_FOUND", "Give `agent`: the id or the name of one agent that this key reaches.", "agent"
            )
        agent.id = str(found[0]["id"])
    return agent.id


def _every(document: str, connection: Callable[[Json], Json | None], **variables: Any) -> Steps[list[Json]]:
    nodes: list[Json] = []
    after = None
    while page := connection((yield Request(document, variables | {"after": after}))):
        nodes += page["nodes"]
        if not page["pageInfo"]["hasNextPage"]:
            break
        after = page["pageInfo"]["endCursor"]
    return nodes


def _change(document: str, **variables: Any) -> Steps[Json]:
    [payload] = (yield Request(document, variables)).values()
    if payload["userErrors"]:
        raise _refusal(payload)
    return dict(payload)


def _refusal(payload: Json, kept: object = None) -> RastroError:
    error = payload["userErrors"][0]
    return RastroError(error.get("code", "INVALID"), error.get("message", ""), error.get("field"), kept)


def _found(data: Json, kind: str) -> Json:
    if data[kind] is None:
        raise RastroError("NOT_FOUND", f"No {kind} has this id.", "id")
    return dict(data[kind])
