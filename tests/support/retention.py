"""Setting and running an agent's retention."""

from datetime import UTC, datetime

from memory_graph.model.jobs import Lane, Queue, new_job
from memory_graph.model.vocabulary import JobKind


def keep(agent, **days):
    agent.api.do("agentUpdate", "agent { id }", id=agent.id, input={"retention": days})


def run(agent):
    agent.api.do("retentionRun", "agent { id }", agentId=agent.id)
    agent.settle()
    assert agent.read("failedJobCount")["failedJobCount"] == 0


def leave_queued(agent, user, cypher):
    """Stores the jobs of a run that is under way. They have no `due_at`, so no worker takes them."""
    for kind, id in ((JobKind.RETENTION, agent.id), (JobKind.EXPIRY, user.id)):
        job = new_job(kind, id, Lane(agent.id, id), Queue.BULK, datetime.now(UTC))
        cypher("CREATE (job:Job) SET job = $job", job=job.properties())


def age(agent, cypher, days):
    """Ends every session, and moves back the times that retention goes by, which no seal covers."""
    for row in cypher("MATCH (session:Session {running: true}) RETURN session.id AS id"):
        agent.api.do("sessionEnd", "session { id }", id=row["id"])
    agent.settle()
    for label, name in (
        ("Session", "last_active_at"),
        ("User", "created_at"),
        ("Change", "recorded_at"),
        ("Usage", "at"),
    ):
        cypher(f"MATCH (n:{label}) SET n.{name} = n.{name} - duration({{days: $days}})", days=days)


def counts(cypher, *labels):
    return [cypher(f"MATCH (n:{label}) RETURN count(n) AS n")[0]["n"] for label in labels]
