"""Closing commitments. A turn can close only those that were open when it was said."""

from collections.abc import Collection, Mapping, Sequence

from memory_graph.memories.draft import Draft
from memory_graph.memories.timeline import Order, first_said, has_ended, last_said, split, statements
from memory_graph.model.memories import Memory, Source
from memory_graph.model.vocabulary import ChangeKind, CommitmentState, MemoryStatus

_MOST_CONSIDERED = 20


def open_during(memories: Mapping[str, Memory], turn: Sequence[Order]) -> list[Memory]:
    """Returns the commitments that a turn may close, latest first. `turn` has the start of each of its messages."""
    own_ids = {message_id for _, message_id, _ in turn}
    found = (
        row
        for row in memories.values()
        if row.state
        and row.standing
        and first_said(row) < max(turn)
        and first_said(row)[1] not in own_ids
        and not has_ended(row, min(turn), memories)
    )

    def latest(row: Memory) -> Order:
        return max(each for each in statements(row) if each < max(turn) and each[1] not in own_ids)

    return sorted(found, key=latest, reverse=True)[:_MOST_CONSIDERED]


def close(draft: Draft, commitment_id: str, state: CommitmentState, evidence: Source) -> None:
    """Closes a commitment at these words. If it was promised again after them, that promise stays as it is."""
    row = draft.memories.get(commitment_id)
    if not row or not row.standing or evidence.order < first_said(row):
        return
    row, evidence = split(draft, row, evidence.order), evidence.model_copy(update={"closed_as": state})
    if row.state == CommitmentState.OPEN:
        # If it has a closing, a builder has reopened it, and only later words count.
        closings = (*row.closings, evidence)
        applies = not row.closing or row.closing.order < evidence.order
    else:
        closings = (evidence,)
        applies = not row.corrected and row.closing is not None and evidence.order < row.closing.order
    if applies:
        closed = {"state": state, "status": MemoryStatus.RESOLVED, "last_seen_at": evidence.said_at}
        draft.change(row, ChangeKind.CLOSED, evidence.said_at, closings=closings, **closed)


def reopen_others(draft: Draft, turn_id: str, closed_ids: Collection[str]) -> None:
    """Reopens what a turn had closed, and does not close now that more of what came before it is known."""
    for row in draft:
        by_this_turn = row.closing and row.closing.turn_id == turn_id
        if by_this_turn and row.id not in closed_ids and row.standing and not row.corrected:
            reopened = {"state": CommitmentState.OPEN, "status": MemoryStatus.ACTIVE, "closings": ()}
            draft.change(row, ChangeKind.UPDATED, last_seen_at=last_said(row)[0], **reopened)


def unsettled(draft: Draft) -> list[Memory]:
    """Returns the commitments that later turns would now meet otherwise, as they were and as they are."""

    def met_as(row: Memory) -> object:
        return row.text, first_said(row), row.closing, row.standing

    pairs = ((draft.before.get(row.id), row) for row in draft.changed if row.state)
    return [row for old, new in pairs if not old or met_as(old) != met_as(new) for row in (old, new) if row]
