"""Memory after a session: each row as it stood when the session's post-processing finished."""

from memory_graph.memories.records import Memory
from memory_graph.store.paging import Listing
from memory_graph.store.records import Value
from memory_graph.vocabulary import CommitmentState, MemoryStatus


class SnapshotEntry(Value):
    memory: Memory
    text: str
    revision: int
    status: MemoryStatus
    state: CommitmentState | None
    is_new: bool


SNAPSHOT = Listing("tiers/list_snapshot", (str,), SnapshotEntry.model_validate)
