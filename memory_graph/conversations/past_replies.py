"""Reads the replies that a client names by id, where it could have sent them again."""

import json
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from memory_graph.model.assembly import as_client_message
from memory_graph.model.base import Value, surviving
from memory_graph.model.conversations import Message, Session
from memory_graph.model.erasures import ERASED
from memory_graph.model.errors import expired
from memory_graph.model.manifest import ids_in
from memory_graph.model.parts import FROM_CLIENT, Part
from memory_graph.model.vocabulary import Role
from memory_graph.services import Services
from memory_graph.store.nodes import read_nodes
from memory_graph.traces.injections import read_manifests


class ReplyAddress(NamedTuple):
    turn_id: str
    place: int
    """Among the turn's messages."""


class PastReply(Value):
    session: Session
    messages: list[Message]
    """Its turn's, of which it is the last."""
    reasonings: dict[str, dict[str, Any]]
    """What led to each of their tool calls, by message."""

    @property
    def message(self) -> Message:
        return self.messages[-1]

    @property
    def reasoning(self) -> dict[str, Any]:
        return self.reasonings.get(self.message.id, {})


class _OwnTurn(Value):
    session: Session
    messages: list[Message]
    counter: int


async def read_replies(
    services: Services, agent_id: str, user_external_id: str | None, wanted: Collection[ReplyAddress]
) -> dict[ReplyAddress, PastReply]:
    """Returns those that this agent gave this user, or gave with no user, in a session that is not deleted."""
    if not wanted:
        return {}
    rows = await services.database.read(
        "conversations/read_own_turns",
        ids=list({each.turn_id for each in wanted}),
        agent_id=agent_id,
        user_external_id=user_external_id,
    )
    found = {}
    for turn in surviving(_OwnTurn.model_validate, rows):
        session, messages = turn.session, turn.messages
        reasonings = await _reasonings(services, messages, turn.counter)
        for place, message in enumerate(messages):
            if (address := ReplyAddress(message.turn_id, place)) in wanted and message.role == Role.ASSISTANT:
                found[address] = PastReply(
                    session=session, messages=messages[: place + 1], reasonings=reasonings
                )
    return found


async def _reasonings(services: Services, messages: list[Message], counter: int) -> dict[str, Any]:
    if not any(message.tool_calls_json for message in messages):
        return {}
    held = (await services.working_sets.at_least(messages[0].owner_id, counter)).reasoning
    return {message.id: json.loads(held[message.id].text) for message in messages if message.id in held}


async def conversation_up_to(services: Services, reply: PastReply) -> tuple[str | None, list[dict[str, Any]]]:
    """Returns the client's system message, and the messages that end with this reply, in OpenAI's chat format.

    They are those that its manifest lists, but for any that have expired since, or whose session has been deleted.
    """
    turn_id = reply.message.turn_id
    own = [message.as_sent() | reply.reasonings.get(message.id, {}) for message in reply.messages]
    [manifests] = await read_manifests(services.database, [turn_id])
    if not manifests:
        raise expired("previous_response_id")
    detail = manifests[-1].detail
    ids = [each for entry in detail.layout[1:] for each in ids_in(entry)]
    contents = await read_nodes(services.database, [*ids, detail.system_part_id or ""])
    sessions = await read_nodes(
        services.database, {each.session_id for each in contents.values() if isinstance(each, Message)}
    )
    gone = {
        each.id
        for each in sessions.values()
        if isinstance(each, Session) and (each.deleted_at or each.erasure_id)
    }

    earlier: list[dict[str, Any]] = []
    for turn in _turns(map(contents.get, ids)):
        stored = [each for each in turn if isinstance(each, Message)]
        left_out = any(
            each.turn_id == turn_id or each.session_id in gone or each.expired_at for each in stored
        )
        # An expired turn is known only in its own words, so a masked copy would pass for a new one.
        if not left_out and (stored or not any(each.erasure_id for each in turn)):
            earlier += map(_as_sent, turn)
    system = contents.get(detail.system_part_id or "")
    return system.text if isinstance(system, Part) and system.text != ERASED else None, [*earlier, *own]


def _turns(contents: Iterable[object]) -> list[list[Message | Part]]:
    """Returns a prompt's messages by turn, without the lines that Rastro added to them."""
    turns: list[list[Message | Part]] = [[]]
    for each in contents:
        if isinstance(each, Message) or (isinstance(each, Part) and _is_the_clients(each)):
            if _as_sent(each)["role"] == "user":
                turns.append([])
            turns[-1].append(each)
    return turns


def _is_the_clients(part: Part) -> bool:
    return part.prefix.startswith(FROM_CLIENT) and part.owner_id != part.agent_id


def _as_sent(said: Message | Part) -> dict[str, Any]:
    return said.as_sent() if isinstance(said, Message) else as_client_message(said.line)
