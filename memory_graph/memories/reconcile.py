"""Fits a newly extracted memory in with what is known: a repeat, a change, or something new.

Only when each thing was said decides, so the rows end the same in whatever order turns are extracted from.
"""

from bisect import bisect
from collections.abc import Sequence
from datetime import datetime

from memory_graph.memories.comparing import Observation, extracted_before, taken_back, twins_and_rivals
from memory_graph.memories.draft import Draft
from memory_graph.memories.flags import flag
from memory_graph.memories.speakers import of_one_person
from memory_graph.memories.timeline import (
    Order,
    contradict,
    first_said,
    has_ended,
    last_said,
    merge,
    next_said,
    order_at,
    split,
)
from memory_graph.model.memories import Memory, quarantine
from memory_graph.model.vocabulary import ChangeKind, Confidence, MemoryStatus

CONFLICT = "It contradicts what a builder wrote."
MAY_CONFLICT = "It may not be true together with another fact."

_FROM_THE_FIRST_STATEMENT = ("text", "vector", "tags", "expires_at", "due_at", "session_id")


def reconcile(draft: Draft, observation: Observation) -> None:
    new, at = observation.memory, observation.source.order
    kin = [
        memory
        for memory in draft
        if memory.kind == new.kind
        and not (memory.merged_into_id or memory.replaced_at)
        and of_one_person(new, memory, draft.working_set)
    ]
    known = None if observation.restored else extracted_before(observation, kin, draft)
    if (known and not observation.revisited) or any(taken_back(observation, memory) for memory in kin):
        return
    twins, rivals = twins_and_rivals(observation, [memory for memory in kin if not memory.deleted_at])
    twins = sorted((twin for twin in twins if twin is not known), key=first_said)
    rivals = [rival for rival in rivals if not rival.quarantined]
    place = bisect(twins, at, key=first_said)
    # Only a neighbouring run can take it, or one that a builder has put back in force.
    neighbours = [*twins[max(place - 1, 0) : place + 1], *(t for t in twins if t.corrected and not t.state)]
    twin = next((twin for twin in neighbours if _absorbs(draft, twin, new, rivals)), None)

    if known:
        _revisit(draft, known, new, twin, twins)
    elif twin:
        # A rival that still stands beside it does so because a builder said that both hold.
        _supersede(draft, [rival for rival in rivals if not rival.standing], at, by=twin)
        _repeat(draft, twin, new, twins)
    else:
        _learn(draft, new, rivals)
        for other in kin:
            if other.id in observation.may_replace:
                flag(draft, new.id, MAY_CONFLICT, other.id)


def _absorbs(draft: Draft, twin: Memory, new: Memory, rivals: Sequence[Memory]) -> bool:
    """Whether the words are one more source of the twin, as nothing ended the earlier of the two before the other."""
    at, began = first_said(new), first_said(twin)
    if began < at:
        return not has_ended(twin, at, draft.memories) and not twin.expired(new.learned_at)
    if twin.quarantined:  # Nothing contradicts a held memory, but it may have been held for a builder's text.
        breaks = [first_said(rival) for rival in rivals if rival.by_builder]
    else:
        breaks = [each for rival in rivals if (each := next_said(rival, at))]
    return not new.expired(began[0]) and not any(at < each < began for each in breaks)


def _learn(draft: Draft, new: Memory, rivals: Sequence[Memory]) -> None:
    at = first_said(new)
    # In Training the speaker is a builder too, and simply corrects the last one.
    overruled = (r for r in rivals if r.by_builder and r.standing and first_said(r) < at and not new.of_agent)
    if new.standing and (builders := next(overruled, None)):
        new = new.model_copy(update=quarantine(CONFLICT) | {"conflicts_with_id": builders.id})
    draft.add(new, ChangeKind.RESTORED if new.id in draft.memories else ChangeKind.LEARNED, new.learned_at)
    if not new.standing:
        return
    earlier = [r if r.by_builder else split(draft, draft.memories[r.id], at) for r in rivals]
    _supersede(draft, earlier, at, by=new)
    if later := {said: rival for rival in rivals if (said := next_said(rival, at))}:
        contradict(draft, new, by=later[min(later)])


def _supersede(draft: Draft, rivals: Sequence[Memory], at: Order, by: Memory) -> None:
    """Contradicts the rivals that were in force when the words were said."""
    for rival in [draft.memories[each.id] for each in rivals]:
        in_force = last_said(rival) < at and not has_ended(rival, at, draft.memories)
        if in_force and rival.superseded_by_id != by.id and not by.quarantined:
            contradict(draft, rival, by)


def _repeat(draft: Draft, twin: Memory, new: Memory, twins: Sequence[Memory]) -> None:
    said_at = new.last_seen_at
    essential = new.essential if twin.essential is None else twin.essential
    revived = (essential or said_at > twin.last_seen_at) and twin.status in (
        MemoryStatus.STALE,
        MemoryStatus.ARCHIVED,
    )
    repeated = draft.change(
        twin,
        ChangeKind.REPEATED,
        said_at,
        sources=(*twin.sources, *new.sources),
        learned_at=min(twin.learned_at, said_at),
        last_seen_at=max(twin.last_seen_at, said_at),
        confidence=Confidence.CONFIRMED if new.confirmed else twin.confidence,
        essential=essential,
        status=MemoryStatus.ACTIVE if revived else twin.status,
    )
    if first_said(new) < first_said(twin) and _reword(draft, repeated, new, twins) and not twin.topic:
        # Only a model held the two to be the same, and the later one may say more.
        draft.revisit(twin)


def _revisit(draft: Draft, row: Memory, new: Memory, twin: Memory | None, twins: Sequence[Memory]) -> None:
    """Settles whether the words that open a row still do, and if so how it reads."""
    if first_said(row) != first_said(new) or row.corrected or row.deleted_at:
        return
    if (
        twin
        and first_said(twin) < first_said(row)
        and not (twin.corrected or twin.quarantined or row.quarantined)
    ):
        _move_expiry(draft, merge(draft, twin, row), row.expires_at, twins)
    else:
        _reword(draft, row, new, twins)


def _reword(draft: Draft, row: Memory, first: Memory, twins: Sequence[Memory]) -> bool:
    """Gives a row the wording and details of its first statement, and returns whether its text changed.

    What a builder has touched, or another extractor wrote, stays as it is.
    """
    details = {name: getattr(first, name) for name in _FROM_THE_FIRST_STATEMENT}
    same = all(getattr(row, name) == value for name, value in details.items() if name != "vector")
    is_prompt_injection = first.quarantined or (row.quarantined and not row.conflicts_with_id)
    if same or is_prompt_injection or row.corrected or row.extractor != first.extractor:
        return False
    revision = row.revision + (row.text != first.text)
    reworded = draft.change(row, ChangeKind.REWRITTEN, first.learned_at, revision=revision, **details)
    _move_expiry(draft, reworded, row.expires_at, twins)
    return row.text != first.text


def _move_expiry(draft: Draft, row: Memory, former: datetime | None, twins: Sequence[Memory]) -> None:
    """Follows up a run's change of expiry: what was said after it is another run, and the next may now join it."""
    if row.expires_at == former:
        return
    if row.expires_at:
        split(draft, row, order_at(row.expires_at))
    for twin in twins:
        if first_said(twin) > last_said(row):
            draft.revisit(twin)
