"""The running session's recent turns, as they are replayed."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.conversations import Message, Place, Session
from memory_graph.model.parts import Line
from memory_graph.model.vocabulary import Role
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes
from memory_graph.text.tokens import count_tokens

MESSAGE_OVERHEAD = 4

Turns = Sequence[Sequence[Message]]


@dataclass(frozen=True)
class Given:
    """The history that a client sent."""

    messages: Sequence[Message] = ()
    places: Collection[Place] = ()
    """The stored turns that it stands for."""
    lines: Mapping[str, Line] = field(default_factory=dict)
    """What records each of its messages that no turn holds, by the id that the message has here."""


_NOTHING = Given()


@dataclass(frozen=True)
class Transcript:
    replayed: list[Message]
    """Those that Rastro adds by itself."""
    given: Given
    """What follows them."""
    omitted_indexes: Sequence[int]
    """The session's turns that neither has, and no compaction stands for."""

    @property
    def omitted_turn_count(self) -> int:
        return len(self.omitted_indexes)


def fill_transcript(
    memory: WorkingSet,
    session: Session,
    after: int,
    before: int,
    room: int,
    spare: int,
    inherited: Turns = (),
    given: Given = _NOTHING,
) -> Transcript:
    """Returns as many as fit of the turns that led up to `before`, but for those that the client has given.

    Each is whole, so that a tool call is never parted from its results. The previous turn is what the message
    answers, so it may take `spare` tokens where others have `room`.
    """
    indexes = takewhile(lambda index: index > after, session.indexes_before(before))
    own = [Place(session.id, index) for index in indexes]
    older = (
        {}
        if after
        else {turn[0].place: turn for turn in reversed(inherited) if not memory.is_replaced(turn[0])}
    )
    ours: dict[Place, list[Message]] = {}
    tokens = 0
    for place in _left_to_rastro(own, list(older), given.places):
        if not (turn := older.get(place) or memory.turn(place.session_id, place.index)):
            break
        tokens += message_tokens(replayed := replayable(turn))
        if tokens > (room if ours or given.messages else max(room, spare)):
            break
        ours[place] = replayed
    omitted = [place.index for place in own if place not in ours and place not in given.places]
    return Transcript(list(chain(*reversed(ours.values()))), given, omitted)


def _left_to_rastro(own: list[Place], inherited: list[Place], given: Container[Place]) -> list[Place]:
    """Returns the turns that lie outside the client's history, latest first. What it dropped inside stays out."""
    places = [*own, *inherited]
    theirs = [number for number, place in enumerate(places) if place in given]
    return [*own[: theirs[0]], *places[theirs[-1] + 1 :]] if theirs else places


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
    answered: set[str | None] = set()
    end = len(turn)
    for position in reversed(range(end)):  # A call may have the id of an earlier one, which was answered.
        if turn[position].role == Role.ASSISTANT and _unanswered(turn[position], answered):
            end = position
        answered.add(turn[position].tool_call_id)
    return list(turn[:end])


def _unanswered(message: Message, answered: Container[str | None]) -> bool:
    return bool(message.tool_calls_json) and any(call.id not in answered for call in message.tool_calls)


def message_tokens(messages: Iterable[Message]) -> int:
    return sum(count_tokens(m.text + (m.tool_calls_json or "")) + MESSAGE_OVERHEAD for m in messages)
