"""Arranges a conversation so that its roles alternate, as the strictest chat templates demand."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from memory_graph.model.assembly import FORGED_TAG
from memory_graph.model.conversations import Message
from memory_graph.model.ids import kind_of
from memory_graph.model.lines import frame_line
from memory_graph.model.parts import FROM_CLIENT, Line
from memory_graph.model.vocabulary import Role

NO_REPLY = "(No reply was given.)"
BEGINNING = "(The conversation begins.)"


class Joined(NamedTuple):
    """Lines and messages that are sent as one message."""

    lines: list[Line]
    messages: list[Message]


def alternating(
    replayed: Sequence[Message], given: Sequence[Message], recalled: list[Line], reasoning: Mapping[str, Line]
) -> list[Message | Joined]:
    """Returns the messages as they are sent, with the `recalled` lines at the start of the user's latest.

    Rastro chose to replay some, and the client has `given` the rest, to which no reply is ever added.
    """
    groups: list[Joined] = []
    for place, message in enumerate([*replayed, *given]):
        if message.role == Role.ASSISTANT and not message.text.strip() and not message.tool_calls_json:
            continue
        before = groups[-1].messages[-1].role if groups else None
        if (before, message.role) == (None, Role.ASSISTANT):
            groups.append(Joined([_as_the_users(message.agent_id, BEGINNING)], []))
        if (before, message.role) == (Role.TOOL, Role.USER) and place <= len(replayed):
            groups.append(Joined([frame_line(message.agent_id, NO_REPLY)], []))
        if before != message.role or before == Role.TOOL:
            groups.append(Joined([], []))
        groups[-1].messages.append(message)
        if message.id in reasoning:
            groups[-1].lines.append(reasoning[message.id])
    users = (group for group in reversed(groups) if group.messages and group.messages[0].role == Role.USER)
    next(users).lines.extend(recalled)
    return [group.messages[0] if _is_plain(group) else group for group in groups]


def _as_the_users(agent_id: str, text: str) -> Line:
    return frame_line(agent_id, json.dumps({"content": text}))._replace(prefix=f"{FROM_CLIENT}user")


def _is_plain(group: Joined) -> bool:
    if group.lines or len(group.messages) > 1:
        return False
    return kind_of(group.messages[0].id) == "message" and not FORGED_TAG.search(group.messages[0].text)
