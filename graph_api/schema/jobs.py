from datetime import datetime

import strawberry

from graph_api.schema.common import Node, described
from graph_api.schema.fields import node_field
from memory_graph.model.vocabulary import JobKind, JobOutcome, JobState, Rejection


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
    subject = node_field(Node, "subject_id", "The turn, session, user or agent that it works on.")


@strawberry.type(description="What an agent's jobs have come to, including those that are no longer listed.")
class JobTotals:
    done: int = described("Jobs that succeeded.")
    tokens_used: float = described("Tokens of all their model calls. A Float, since it outgrows an Int.")
    rejections: int = described("Candidates that were not stored.")


@strawberry.type(description="What `agentReextract` would take.")
class ReextractionEstimate:
    model: str | None = described("The model that would be called. Null means the rules, which cost nothing.")
    session_count: int = described("Sessions that would be read again.")
    turn_count: int = described("Their turns.")
    model_calls: int = described(
        "One for each turn or batch of imported turns, and two for each ended session. "
        "Long sessions and retries add more."
    )
    input_tokens: float = described("A rough count of what the model would be sent.")
