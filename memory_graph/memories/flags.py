"""Flags: a fact waits for a builder's review, and stays in force meanwhile."""

from collections.abc import Mapping

from memory_graph.memories.draft import Draft
from memory_graph.memories.standing import delete
from memory_graph.memories.timeline import contradict
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind, ReviewState


def flag(draft: Draft, fact_id: str, reason: str, may_conflict_with_id: str | None = None) -> bool:
    """Lists a fact for review, alone or beside one that it may conflict with, and returns whether that is news.

    Nothing is flagged twice, or again once a builder has decided. A fact has one flag at a time, so its second
    conflict is put on the other fact. `reason` must quote no other memory, since erasing that would not reach it.
    """
    fact, other = draft.memories[fact_id], draft.memories.get(may_conflict_with_id or "")
    if not fact.standing or (may_conflict_with_id and not (other and other.standing)):
        return False
    pairs = [(fact, other.id), (other, fact.id)] if other else [(fact, None)]
    known = any(each.may_conflict_with_id == other_id for each, other_id in pairs)
    if known if other else is_flagged(fact, draft.memories):
        return False
    for each, other_id in pairs:
        if not _is_waiting(each, draft.memories):
            new = {"flag_state": ReviewState.OPEN, "flag_reason": reason, "may_conflict_with_id": other_id}
            draft.change(each, ChangeKind.FLAGGED, reviewed_at=None, reviewed_by=None, **new)
            return True
    return False


def resolve_flag(draft: Draft, fact: Memory, verdict: ReviewState) -> Memory:
    """Records a builder's verdict on a flagged fact.

    KEPT leaves all as it is. RELEASED also has it supersede the fact that it conflicts with. DISMISSED deletes it.
    """
    if fact.flag_state == verdict:
        return fact
    if not fact.standing or fact.flag_state == ReviewState.RELEASED:
        raise Refusal(ErrorCode.CONFLICT, "This fact is no longer waiting for a decision.", "id")
    decided = {"flag_state": verdict, "reviewed_at": draft.now, "reviewed_by": draft.author}
    fact = draft.change(fact, ChangeKind.REVIEWED, **decided)
    other = draft.memories.get(fact.may_conflict_with_id or "")
    if verdict == ReviewState.RELEASED and other and other.standing:
        contradict(draft, other, by=fact)
    return delete(draft, fact) if verdict == ReviewState.DISMISSED else fact


def is_flagged(fact: Memory, memories: Mapping[str, Memory]) -> bool:
    """Whether it is listed for review, or a builder has decided on it."""
    return _is_waiting(fact, memories) or fact.flag_state not in (None, ReviewState.OPEN)


def _is_waiting(fact: Memory, memories: Mapping[str, Memory]) -> bool:
    """Whether it is listed for review. A possible conflict is not, once the other fact has gone."""
    other = memories.get(fact.may_conflict_with_id or "")
    return fact.flag_state == ReviewState.OPEN and (other is None or other.standing)
