from datetime import datetime

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import described
from graph_api.schema.connections import Connection
from graph_api.schema.fields import page_field
from graph_api.schema.links import MemoryType
from memory_graph.model.conversations import Session
from memory_graph.model.vocabulary import CommitmentState, MemoryKind, MemoryStatus
from memory_graph.store.paging import Window
from memory_graph.tiers import snapshots


@strawberry.type(description="A memory as it stood after a session.")
class SnapshotEntry:
    memory: object = described("The memory as it is now.", graphql_type=MemoryType)
    text: str = described("Its text then.")
    revision: int = described("Its revision then.")
    status: MemoryStatus = described("Its status then.")
    state: CommitmentState | None = described("A commitment's state then.")
    essential: bool = described("Whether it was an essential fact then.")
    is_new: bool = described("Whether this session produced it, or a builder added it to this session.")


@strawberry.type(
    description="Memory after a session, without what was deleted, contradicted or held back by then."
)
class Snapshot:
    post_processed_at: datetime | None = described(
        "Null until then, and meanwhile it shows memory as it stands."
    )
    facts = page_field(
        Connection[SnapshotEntry], snapshots.SNAPSHOT, "The facts, oldest first.", kind=MemoryKind.FACT
    )
    commitments = page_field(
        Connection[SnapshotEntry],
        snapshots.SNAPSHOT,
        "The commitments, oldest first.",
        kind=MemoryKind.COMMITMENT,
    )

    @strawberry.field(graphql_type=SnapshotEntry | None, description="The trajectory, if there was one.")
    @staticmethod
    async def trajectory(session: Parent[Session], info: Info) -> snapshots.SnapshotEntry | None:
        loaders, latest = info.context.loaders, Window(last=1)
        page = await loaders.page(snapshots.SNAPSHOT, session.id, latest, kind=MemoryKind.TRAJECTORY)
        return next(iter(page.nodes), None)
