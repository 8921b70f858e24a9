"""The history that a client sent, in its order and its words, but for what was erased or taken back."""

import json
from collections.abc import Sequence

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.assembly import as_client_message
from memory_graph.model.calls import ClientTurn
from memory_graph.model.conversations import Message, Place
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.parts import Line
from memory_graph.model.vocabulary import Role
from memory_graph.prompts.transcript import Given, Turns, replayable
from memory_graph.safety.screen import Screen
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes


async def read_counterparts(database: Database, history: Sequence[ClientTurn], memory: WorkingSet) -> Turns:
    """Returns the stored turn that each of the history's stands for, as it is now. Refuses if one has gone."""
    held = {id: memory.messages.get(id) for turn in history for id in turn.stored_ids}
    missing = [id for id, message in held.items() if message is None]
    found = held | (await read_nodes(database, missing) if missing else {})
    needed = (each for turn in history for each in turn.messages if isinstance(each, str))
    if not all(isinstance(found.get(id), Message) for id in needed):
        message = (
            "Part of this conversation has just expired, under its agent's retention. Send the request again."
        )
        raise Refusal(ErrorCode.CONFLICT, message, "messages")
    return [
        [each for each in map(found.get, turn.stored_ids) if isinstance(each, Message)] for turn in history
    ]


def given_history(
    history: Sequence[ClientTurn], stored_turns: Turns, opening: Message, memory: WorkingSet, screen: Screen
) -> Given:
    """Returns the history as it is sent before the turn with this `opening`.

    Erased words cannot be looked for in a client's own wording, so a turn that had any goes as it is stored.
    """
    messages: list[Message] = []
    places: set[Place] = set()
    lines: dict[str, Line] = {}
    for turn, stored in zip(history, stored_turns, strict=True):
        places.update(message.place for message in stored)
        inherited = stored and stored[0].session_id != opening.session_id
        allowed = screen.inheritable(stored, memory.sessions[opening.session_id]) if inherited else stored
        if len(allowed) < len(stored) or any(message.erasure_id or message.withheld for message in stored):
            messages += replayable(allowed)
            continue
        by_id = {message.id: message for message in stored}
        for each in turn.messages:
            if isinstance(each, str):
                messages.append(by_id[each])
            else:
                lines[each.item_id] = line = memory.masked_client_lines.get(each.item_id, each)
                messages.append(_as_message(line, opening))
    return Given(messages, places, lines)


def _as_message(line: Line, opening: Message) -> Message:
    sent = as_client_message(line)
    calls = [(call["id"], *call["function"].values()) for call in sent.get("tool_calls", ())]
    said = {
        "id": line.item_id,
        "role": Role(sent["role"].upper()),
        "text": sent["content"],
        "tool_calls_json": json.dumps(calls, ensure_ascii=False) if calls else None,
        "tool_call_id": sent.get("tool_call_id"),
    }
    return opening.model_copy(update=said)
