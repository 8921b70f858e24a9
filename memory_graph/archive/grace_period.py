"""The day that retention waits after a restore or a load, as it does after a change of policy.

Retention goes by today's clock, so it would otherwise remove most of an old copy before anyone could switch it off.
"""

from collections.abc import Iterable
from datetime import datetime

from memory_graph.model.vocabulary import JobKind

RETENTION_JOBS = (JobKind.RETENTION, JobKind.EXPIRY)


def retention_notice(agent_names: Iterable[str], due_at: datetime) -> str:
    return (
        f"Retention is on for {', '.join(map(repr, agent_names))}. It waits until {due_at:%d %B %Y, %H:%M} UTC, "
        "and then removes whatever is too old by that date. To keep it, change `retention` with `agentUpdate` first."
    )
