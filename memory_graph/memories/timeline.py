"""A memory as a run of statements, ordered by when each was said.

A statement that is extracted late can fall inside a run, or close the gap between two. Splitting and merging
then leave the rows that extracting in order would have made.
"""

from collections.abc import Mapping
from datetime import datetime

from memory_graph.memories.draft import Draft
from memory_graph.model.ids import new_id
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind, CommitmentState, MemoryStatus

Order = tuple[datetime, str, int]
"""When something was said, as a sort key. See `Source.order`."""


def order_at(moment: datetime) -> Order:
    return moment, "", 0


def statements(memory: Memory) -> list[Order]:
    """Returns each time that the memory's text was said, earliest first. Writing or importing it counts."""
    said = sorted(source.order for source in memory.sources)
    if memory.revised_at:
        written = order_at(memory.revised_at)
        return [written, *(each for each in said if each > written)]
    return said if said and said[0][0] <= memory.learned_at else [order_at(memory.learned_at), *said]


def first_said(memory: Memory) -> Order:
    return statements(memory)[0]


def last_said(memory: Memory) -> Order:
    return statements(memory)[-1]


def next_said(memory: Memory, after: Order) -> Order | None:
    return next((each for each in statements(memory) if each > after), None)


def has_ended(memory: Memory, at: Order, memories: Mapping[str, Memory]) -> bool:
    """Whether the memory had been contradicted or closed by then."""
    if memory.status == MemoryStatus.CONTRADICTED:
        heir = memories.get(memory.superseded_by_id or "")
        return heir is None or (next_said(heir, last_said(memory)) or last_said(heir)) < at
    if memory.state in (None, CommitmentState.OPEN):
        return False
    return memory.closing.order < at if memory.closing else memory.last_seen_at < at[0]


def split(draft: Draft, memory: Memory, at: Order) -> Memory:
    """Moves the statements made before `at` to a new row, which it returns. With none after, that is the row itself.

    The later statements keep the id, since theirs is the row that may be in force. Its wording is still that of
    the very first, so the turn that now opens it is extracted from again.
    """
    earlier = [each for each in statements(memory) if each < at]
    later = sorted((each for each in memory.sources if each.order > at), key=lambda source: source.order)
    if not earlier or not later:
        return memory
    own = {
        "id": new_id(memory.kind.lower()),
        "revision": 1,
        "sources": tuple(source for source in memory.sources if source not in later),
        "last_seen_at": earlier[-1][0],
        "corrected": False,
        "replaced_sources": (),
        "replaced_closings": (),
    }
    if memory.state:
        own |= {"state": CommitmentState.OPEN, "status": MemoryStatus.ACTIVE, "closings": ()}
    part = draft.add(memory.model_copy(update=own), ChangeKind.LEARNED, memory.learned_at)
    opening = {"learned_at": later[0].said_at, "session_id": later[0].session_id, "import_key": None}
    draft.revisit(draft.change(memory, ChangeKind.UPDATED, sources=tuple(later), **opening))
    for older in _superseded_by(draft, memory):
        if last_said(older) < earlier[-1]:
            contradict(draft, older, by=part)
    return part


def merge(draft: Draft, earlier: Memory, later: Memory) -> Memory:
    """Makes one run of two. The later row stays only for the traces that lead to it."""
    ending = ("last_seen_at", "status", "superseded_by_id", "state", "closings")
    merged = draft.change(
        earlier,
        ChangeKind.REPEATED,
        later.last_seen_at,
        sources=(*earlier.sources, *later.sources),
        essential=later.essential if earlier.essential is None else earlier.essential,
        **{name: getattr(later, name) for name in ending},
    )
    emptied = {"sources": (), "closings": (), "superseded_by_id": None}
    draft.change(later, ChangeKind.UPDATED, merged_into_id=merged.id, deleted_at=draft.now, **emptied)
    for older in _superseded_by(draft, later):
        contradict(draft, older, by=merged)
    return merged


def contradict(draft: Draft, memory: Memory, by: Memory) -> Memory:
    """Has `by` supersede the memory. If something else already had, nothing more is withdrawn."""
    change = draft.change if memory.status == MemoryStatus.CONTRADICTED else draft.withdraw
    return change(
        memory,
        ChangeKind.CONTRADICTED,
        by.last_seen_at,
        status=MemoryStatus.CONTRADICTED,
        superseded_by_id=by.id,
    )


def _superseded_by(draft: Draft, heir: Memory) -> list[Memory]:
    return [memory for memory in draft if memory.superseded_by_id == heir.id and not memory.deleted_at]
