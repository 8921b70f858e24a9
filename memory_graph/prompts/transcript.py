"""The running session's recent turns, as they are replayed."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.conversations import Message, Session
from memory_graph.model.vocabulary import Role
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes
from memory_graph.text.tokens import count_tokens

MESSAGE_OVERHEAD = 4

Turns = Sequence[Sequence[Message]]


@dataclass(frozen=True)
class Transcript:
    replayed: list[Message]
    """Those that Rastro adds by itself."""
    given: list[Message]
    """Those that the client sent, which follow."""
    omitted_turn_count: int


def fill_transcript(
    memory: WorkingSet,
    session_id: str,
    after: int,
    before: int,
    room: int,
    spare: int,
    inherited: Turns = (),
    given: int = 0,
) -> Transcript:
    """Returns the last `given` turns, and as many before them as fit.

    Each is whole, so that a tool call is never parted from its results. The previous turn is what the message
    answers, so it may take `spare` tokens where others have `room`.
    """
    own = (memory.turn(session_id, index) for index in range(before - 1, after, -1))
    latest_first = map(replayable, takewhile(bool, chain(own, () if after else reversed(inherited))))
    theirs = list(islice(latest_first, given))
    ours: list[list[Message]] = []
    tokens = 0
    for turn in latest_first:
        tokens += message_tokens(turn)
        if tokens > (room if ours or theirs else max(room, spare)):
            break
        ours.append(turn)
    omitted = max(before - 1 - after - len(theirs) - len(ours), 0)
    return Transcript(list(chain(*reversed(ours))), list(chain(*reversed(theirs))), omitted)


async def read_inherited(database: Database, session: Session, memory: WorkingSet) -> Turns:
    """The turns that a session's conversation began with. With no user they are in no working set of its own."""
    if not (ids := session.inherited_ids):
        return ()
    held = memory.messages if session.user_id else await read_nodes(database, ids)
    turns: list[list[Message]] = []
    for message in (each for each in map(held.get, ids) if isinstance(each, Message)):
        if not turns or message.role == Role.USER:
            turns.append([])
        turns[-1].append(message)
    return turns


def replayable(turn: Sequence[Message]) -> list[Message]:
    """Returns a turn up to a message that an erasure listed, or to unanswered tool calls, which providers refuse."""
    turn = list(takewhile(lambda message: not message.may_repeat_erased, turn))
    answered = {message.tool_call_id for message in turn}
    for position, message in enumerate(turn):
        if message.role == Role.ASSISTANT and _unanswered(message, answered):
            return list(turn[:position])
    return list(turn)


def _unanswered(message: Message, answered: Container[str | None]) -> bool:
    return bool(message.tool_calls_json) and any(call.id not in answered for call in message.tool_calls)


def message_tokens(messages: Iterable[Message]) -> int:
    return sum(count_tokens(m.text + (m.tool_calls_json or "")) + MESSAGE_OVERHEAD for m in messages)
