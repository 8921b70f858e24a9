"""What the feed of events is told of a change to a memory."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from memory_graph.model.base import micros
from memory_graph.model.events import Event, new_event
from memory_graph.model.ids import micros_of
from memory_graph.model.memories import Change, Memory
from memory_graph.model.vocabulary import ChangeKind, CommitmentState, EventKind, ReviewState


def events_of(
    before: Memory | None, after: Memory, changes: Sequence[Change], now: datetime
) -> Iterator[Event]:
    """Yields the events of one transaction's changes to a memory. Saying it again is none, unless that revives it."""
    if before is None:
        yield new_event(EventKind.MEMORY_LEARNED, after.id, after, now, changes[0].kind)
    elif kinds := [each.kind for each in changes if each.kind != ChangeKind.REPEATED]:
        yield new_event(EventKind.MEMORY_CHANGED, after.id, after, now, kinds[-1])
    elif (before.text, before.status, before.confidence) != (after.text, after.status, after.confidence):
        yield new_event(EventKind.MEMORY_CHANGED, after.id, after, now, ChangeKind.REPEATED)
    if _awaits_review(after) and not (before and _awaits_review(before)):
        yield new_event(EventKind.REVIEW_OPENED, after.id, after, now)


def announcement(before: Memory | None, after: Memory, by_builder: bool) -> dict[str, datetime | None]:
    """Returns the new `announce_at` of a commitment whose deadline has moved, and nothing for any other memory.

    One that was overdue when it arrived is old history, and gets none unless a builder dates or reopens it.
    """
    due_at = deadline(after)
    if due_at == (before and deadline(before)):
        return {}
    asked_for = by_builder and before and (before.due_at, before.state) != (after.due_at, after.state)
    return {"announce_at": due_at if asked_for or not _arrived_overdue(after) else None}


def deadline(memory: Memory) -> datetime | None:
    """Returns when an open commitment that stands is due."""
    return memory.due_at if memory.standing and memory.state == CommitmentState.OPEN else None


def _awaits_review(memory: Memory) -> bool:
    return ReviewState.OPEN in (memory.review_state, memory.flag_state)


def _arrived_overdue(promise: Memory) -> bool:
    """Whether it was due before the words that made it were stored, however late they were extracted from."""
    first = min(promise.sources, key=lambda source: source.order, default=None)
    # An imported message has only its id to say when it was stored.
    return bool(first and promise.due_at and micros(promise.due_at) < micros_of(first.message_id))
