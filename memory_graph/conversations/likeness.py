"""Compares a turn as a client resends it with one that is stored."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.model.conversations import Message, ToolCall, reply_of
from memory_graph.model.vocabulary import Role

Said = Sequence[IncomingMessage]
"""One turn, as a client has it."""

Stored = Sequence[Message]


def is_masked(message: Message) -> bool:
    return bool(message.erasure_id or message.withheld)


def alike(incoming: IncomingMessage, message: Message) -> bool:
    """Whether a client's message is the stored one. Clients strip replies, and a call is known by its id."""
    if incoming.tool_calls:
        return [call.id for call in incoming.tool_calls] == [call.id for call in message.tool_calls]
    if is_masked(message):
        stripped = message.model_copy(update={"text": message.text.strip()})
        return replace(incoming, text=incoming.text.strip()).says_the_same_as(stripped)
    theirs = incoming.role, incoming.text.strip(), incoming.tool_call_id
    return (
        theirs == (message.role, message.text.strip(), message.tool_call_id) and not message.tool_calls_json
    )


def in_the_same_words(incoming: IncomingMessage, message: Message) -> bool:
    """Whether the stored message can go to a model for the client's. Clients write arguments out in their own way."""
    return (
        alike(incoming, message)
        and incoming.text.strip() == message.text.strip()
        and all(map(_same_call, incoming.tool_calls, message.tool_calls))
    )


def has_the_calls(stored: Stored, said: Said) -> bool:
    """Whether the client has changed no call's name or arguments. Those that lost words to an erasure cannot tell."""
    return all(
        is_masked(message) or all(map(_same_call, incoming.tool_calls, message.tool_calls))
        for incoming, message in zip(said, stored, strict=False)
    )


def _same_call(one: ToolCall, other: ToolCall) -> bool:
    try:
        return one == other or _as_values(one) == _as_values(other)
    except (ValueError, RecursionError):
        return False


def _as_values(call: ToolCall) -> tuple[str, object]:
    return call.name, json.loads(call.arguments or "{}")


def begins_with(stored: Stored, said: Said) -> bool:
    return len(stored) >= len(said) and all(map(alike, said, stored))


def is_whole(said: Said, stored: Stored) -> bool:
    """Whether the client has all of the stored turn. It may have added to one that was answered."""
    enough = len(said) == len(stored) or len(said) > len(stored) > 1
    return enough and all(map(alike, said, stored))


def reply_in(said: Said) -> str:
    """Returns the first thing that the assistant said after any tool steps."""
    closing = list(
        takewhile(lambda each: each.role == Role.ASSISTANT and not each.tool_calls, reversed(said))
    )
    return closing[-1].text.strip() if closing else ""


def is_answered(said: Said) -> bool:
    return any(each.role == Role.ASSISTANT for each in said)


def has_the_answer(said: Said, stored: Stored) -> bool:
    """Whether the client has the stored reply, or the start of it. For a turn with none, its last tool call counts."""
    if (reply := reply_of(stored)) and (heard := reply_in(said)):
        return reply.text.strip().startswith(heard) or alike(IncomingMessage(Role.ASSISTANT, heard), reply)
    calls = [each for each in stored if each.tool_calls_json]
    return bool(calls) and any(each.tool_calls and alike(each, calls[-1]) for each in said)


def likeness(said: Said, stored: Stored) -> int:
    """Returns how much speaks for the two being one turn, from 0 to 4."""
    if not stored:
        return 0
    theirs, ours = said[0].text.strip(), stored[0].text.strip()
    opening = 2 if alike(said[0], stored[0]) else int(theirs in ours or ours in theirs)
    return opening + 2 * has_the_answer(said, stored)
