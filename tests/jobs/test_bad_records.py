"""A damaged session, agent or job holds up only itself."""

import pytest

from tests.support.api import eventually

COPY_SESSION = """MATCH (session:Session {id: $id}) UNWIND range(1, 250) AS n
CREATE (copy:Session) SET copy = session {.*, id: 'session_0' + n}, copy += $damage"""


def unannounced(user, *messages):
    """Completes turns of which no worker is told, so that only a sweep can find their jobs."""
    services, session = user.api.server.services, user.session()
    wake, services.wake = services.wake, lambda job: None
    for message in messages:
        session.complete(session.prepare(message))
    return lambda: setattr(services, "wake", wake)


@pytest.mark.parametrize(
    "damage", [{"mode": "BROKEN"}, {"owner_id": "user_gone"}, {"ended_at": "never"}], ids=str
)
def test_more_bad_sessions_than_a_page_holds_stop_no_job_and_no_other_session(user, cypher, clock, damage):
    cypher(COPY_SESSION, id=user.session().id, damage=damage)
    clock.advance(hours=1)
    session = user.agent.user("ben").session()
    unannounced(user, "I live in Quito.")()
    clock.advance(hours=1)

    eventually(lambda: list(user.statuses()) == ["Lives in Quito."])
    eventually(lambda: session.read("endedAt")["endedAt"])


def test_a_bad_agent_stops_no_other_agents_harvest_or_folding(api, cypher, clock):
    bad, good = api.agent().user(), api.agent().user()
    for user in (bad, good):
        user.imported("I live in Quito.")
    cypher("MATCH (counter:Counter {owner_id: $id}) SET counter.folded_jobs = true", id=bad.agent.id)
    cypher("CREATE (:Counter {harvested_at: datetime('2000-01-01')})")
    clock.advance(days=31)

    def kinds():
        return {job["kind"] for job in good.agent.read("jobs { nodes { kind } }")["jobs"]["nodes"]}

    eventually(lambda: "AGENT_HARVEST" in kinds() and "EXTRACTION" not in kinds())


@pytest.mark.parametrize(
    "damage", [{"kind": "UNHEARD_OF"}, {"queue": "other"}, {"subject_id": None}], ids=str
)
def test_a_bad_job_fails_and_those_around_it_run(serve, cypher, damage):
    user = serve(job_lease_seconds=600).agent().user()  # The lane must be freed, and not outwaited.
    resume = unannounced(user, "I live in Quito.", "I love jazz.", "I cycle to work.")
    cypher("MATCH (job:Job) WITH job ORDER BY job.id SKIP 1 LIMIT 1 SET job += $damage", damage=damage)
    resume()

    for _ in range(2):
        eventually(lambda: user.agent.read("pendingJobCount") == {"pendingJobCount": 0})
        assert list(user.statuses()) == ["Lives in Quito.", "Cycles to work."]
        assert user.agent.read("failedJobCount") == {"failedJobCount": 1}
        user.api.do("jobRerunAll", "agent { id }", agentId=user.agent.id)
