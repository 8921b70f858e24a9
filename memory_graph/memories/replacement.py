"""What replacing a turn does to the memories that came from it, and what restoring it does.

Its words stay linked to them, marked as replaced, so restoring needs no model. A builder's work is never undone:
a memory that one has written or changed stays, and one that was deleted stays deleted.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from memory_graph.memories.commitments import close
from memory_graph.memories.comparing import Observation, taken_back
from memory_graph.memories.draft import Draft
from memory_graph.memories.reconcile import reconcile
from memory_graph.memories.timeline import contradict, last_said, merge
from memory_graph.model.conversations import Message
from memory_graph.model.ids import new_id
from memory_graph.model.memories import Memory, Source, quarantine
from memory_graph.model.vocabulary import ChangeKind, CommitmentState, MemoryStatus, ReviewState
from memory_graph.text.terms import words


def set_aside(draft: Draft, turn_ids: Collection[str]) -> None:
    """Leaves memory as it would be if these turns had never been."""
    for row in _touched_by(draft, turn_ids, "closings"):
        _drop_closings(draft, row, turn_ids)
    unsaid = {
        row.id for row in _touched_by(draft, turn_ids, "sources") if _drop_sources(draft, row, turn_ids)
    }
    contradicted = (row for row in draft if row.superseded_by_id in unsaid and row.id not in unsaid)
    # Latest first, since a row that is merged with a later one takes on how that one stands.
    for row in sorted(contradicted, key=last_said, reverse=True):
        if not row.replaced_at:
            _reinstate(draft, row, unsaid)


def bring_back(draft: Draft, turn_ids: Collection[str], messages: Mapping[str, Message]) -> None:
    """Fits what these turns gave back in, as a late extraction would. What has been erased since stays out."""

    def in_order(field: str) -> list[tuple[Source, str]]:
        found = (
            (source, row.id)
            for row in _touched_by(draft, turn_ids, field)
            for source in getattr(row, field)
            if source.turn_id in turn_ids
        )
        return sorted(found, key=lambda pair: pair[0].order)

    for source, row_id in in_order("replaced_sources"):
        message = messages.get(source.message_id)
        if not (message and message.withholds(source.start, source.end)):
            _say_again(draft, draft.memories[row_id], source)
    for closing, row_id in in_order("replaced_closings"):
        _close_again(draft, draft.memories[row_id], closing)


def _touched_by(draft: Draft, turn_ids: Collection[str], field: str) -> list[Memory]:
    said_there = (row for row in draft if any(source.turn_id in turn_ids for source in getattr(row, field)))
    return [row for row in said_there if not row.erasure_id]


def _split(sources: Sequence[Source], turn_ids: Collection[str]) -> tuple[tuple[Source, ...], list[Source]]:
    """Returns the sources that stay, and the others marked as replaced."""
    gone = [each.model_copy(update={"replaced": True}) for each in sources if each.turn_id in turn_ids]
    return tuple(each for each in sources if each.turn_id not in turn_ids), gone


def _without(sources: Iterable[Source], source: Source) -> tuple[Source, ...]:
    return tuple(each for each in sources if each != source)


def _drop_closings(draft: Draft, row: Memory, turn_ids: Collection[str]) -> None:
    """Reopens a commitment that the turns closed, unless a builder has set its state since."""
    kept, gone = _split(row.closings, turn_ids)
    last = row.closing
    reopens = last is not None and last not in kept and (last.closed_as == row.state or not row.corrected)
    # One that has lost its effect must have none when it is restored.
    gone = [each.model_copy(update={"closed_as": row.state if reopens else None}) for each in gone]
    new: dict[str, Any] = {"closings": kept, "replaced_closings": (*row.replaced_closings, *gone)}
    if reopens:
        new |= {
            "state": CommitmentState.OPEN,
            "status": MemoryStatus.ACTIVE,
            "last_seen_at": last_said(row)[0],
        }
    draft.change(row, ChangeKind.UPDATED, **new)


def _drop_sources(draft: Draft, row: Memory, turn_ids: Collection[str]) -> bool:
    """Takes the turns' words from a memory, and returns whether nothing else ever backed it."""
    kept, gone = _split(row.sources, turn_ids)
    new: dict[str, Any] = {"sources": kept, "replaced_sources": (*row.replaced_sources, *gone)}
    first = min(row.sources, key=lambda source: source.order)
    known_before = row.learned_at < first.said_at or row.import_key is not None
    if row.deleted_at or row.corrected or row.by_builder:
        draft.change(row, ChangeKind.UPDATED, **new)
        return row.deleted_at is not None and not (kept or known_before or row.by_builder)
    if not (kept or known_before):
        new["contradicted_ids"] = tuple(each.id for each in draft if each.superseded_by_id == row.id) or None
        if row.review_state == ReviewState.OPEN:
            new["review_state"] = ReviewState.DISMISSED
        draft.withdraw(row, ChangeKind.REPLACED, deleted_at=draft.now, replaced_at=draft.now, **new)
        return True
    new["last_seen_at"] = max((each.said_at for each in (*kept, *row.closings)), default=row.learned_at)
    if known_before or first in kept:
        draft.change(row, ChangeKind.UPDATED, **new)
    else:  # Its wording is still that of the words that have gone.
        opening = min(kept, key=lambda source: source.order)
        new |= {"learned_at": opening.said_at, "session_id": opening.session_id}
        draft.revisit(draft.change(row, ChangeKind.UPDATED, **new))
    return False


def _reinstate(draft: Draft, row: Memory, unsaid: Collection[str]) -> None:
    """Undoes the contradiction of a fact, unless something later contradicted the one that did."""
    heir: Memory | None = row
    seen = {row.id}
    while heir and (heir is row or heir.id in unsaid):
        following = heir.superseded_by_id or ""
        heir = None if following in seen else draft.memories.get(following)
        seen.add(following)
    if heir and not _say_the_same(row, heir):
        contradict(draft, row, by=heir)
    elif heir and not (row.corrected or row.deleted_at or heir.corrected or heir.deleted_at):
        merge(draft, row, heir)
    else:
        draft.change(row, ChangeKind.REINSTATED, status=MemoryStatus.ACTIVE, superseded_by_id=None)


def _say_the_same(one: Memory, other: Memory) -> bool:
    by_topic = one.topic is not None and (one.topic, one.value) == (other.topic, other.value)
    return by_topic or words(one.text) == words(other.text)


def _say_again(draft: Draft, row: Memory, replaced: Source) -> None:
    source, rest = replaced.model_copy(update={"replaced": None}), _without(row.replaced_sources, replaced)
    deleted_by_a_builder = row.deleted_at and not (row.replaced_at or row.merged_into_id)
    if deleted_by_a_builder or row.corrected or row.by_builder:
        draft.change(row, ChangeKind.UPDATED, sources=(*row.sources, source), replaced_sources=rest)
        return
    said = _revived(row, source, rest) if row.replaced_at else _repeated(row, source)
    observation = Observation(said, row.merged_into_id or row.id, row.contradicted_ids or (), restored=True)
    others = (
        each for each in draft if each.kind == row.kind and not (each.replaced_at or each.merged_into_id)
    )
    if any(taken_back(observation, each) for each in others):
        return
    reconcile(draft, observation)
    if replaced in draft.memories[row.id].replaced_sources:
        draft.change(row, ChangeKind.UPDATED, replaced_sources=rest)


def _revived(row: Memory, source: Source, rest: tuple[Source, ...]) -> Memory:
    """Returns a replaced memory as it was learned. Whether it still conflicts with a builder's is decided anew."""
    held = None if row.conflicts_with_id else row.quarantine_reason
    return row.model_copy(
        update=quarantine(held)
        | dict.fromkeys(
            ("deleted_at", "replaced_at", "superseded_by_id", "conflicts_with_id", "contradicted_ids")
        )
        | {
            "sources": (source,),
            "replaced_sources": rest,
            "status": row.status_when_fresh,
            "learned_at": source.said_at,
            "last_seen_at": max(each.said_at for each in (source, *row.closings)),
            "session_id": source.session_id,
        }
    )


def _repeated(row: Memory, source: Source) -> Memory:
    """Returns what the words would have given if they had been the first to say it."""
    state = row.state and CommitmentState.OPEN
    fresh = {"id": new_id(row.kind.lower()), "revision": 1, "state": state, "import_key": None}
    unlinked = {"closings": (), "replaced_closings": (), "merged_into_id": None}
    return _revived(row.model_copy(update=fresh | unlinked), source, ())


def _close_again(draft: Draft, row: Memory, replaced: Source) -> None:
    closing = replaced.model_copy(update={"replaced": None})
    rest = _without(row.replaced_closings, replaced)
    if closing.closed_as:
        draft.change(row, ChangeKind.UPDATED, replaced_closings=rest)
        close(draft, row.id, closing.closed_as, closing)
    else:
        draft.change(row, ChangeKind.UPDATED, closings=(*row.closings, closing), replaced_closings=rest)
