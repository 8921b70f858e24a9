"""Memory after a session: each row as it stood when the session's post-processing finished."""

from memory_graph.model.base import Value
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import CommitmentState, MemoryStatus
from memory_graph.store.paging import Listing


class SnapshotEntry(Value):
    memory: Memory
    text: str
    revision: int
    status: MemoryStatus
    state: CommitmentState | None
    essential: bool
    is_new: bool


SNAPSHOT = Listing("tiers/list_snapshot", (str,), SnapshotEntry.model_validate)
