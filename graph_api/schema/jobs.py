from datetime import datetime

import strawberry

from graph_api.schema.common import Node, described
from memory_graph.vocabulary import JobKind, JobOutcome, JobState, Rejection


@strawberry.type(description="A piece of background work.")
class Job(Node):
    kind: JobKind = described("What it does.")
    state: JobState = described("Where it stands.")
    outcome: JobOutcome | None = described("What it came to. Null unless it is DONE.")
    attempts: int = described("How often it has been started.")
    error: str | None = described("Why its last attempt failed.")
    created_at: datetime = described("When it was queued.")
    finished_at: datetime | None = described("When it succeeded or gave up.")
    duration_ms: int | None = described("How long its last attempt took.")
    tokens_used: int = described("The tokens of all its model calls, as the provider counted them.")
    rejections: list[Rejection] = described("One reason for each candidate that was not stored.")
