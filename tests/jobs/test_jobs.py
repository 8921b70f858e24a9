import threading
import time

import pytest

from memory_graph.model.vocabulary import JobOutcome
from memory_graph.queue.lanes import LeaseLost, take_next_job
from tests.support.api import Agent, User, eventually
from tests.support.model import Reply, data_of, fact

JOB = "id kind state attempts error durationMs tokensUsed subject { id }"


def jobs(agent, arguments="first: 200"):
    return agent.read(f"jobs({arguments}) {{ nodes {{ {JOB} }} }}")["jobs"]["nodes"]


def health(api):
    response = api.http.get("/health")
    assert response.status_code == 200
    return response.json()["status"]


@pytest.mark.parametrize("status", [400, 401])
def test_refused_extractions_fail_at_once_degrade_health_and_can_be_rerun(modelled_user, model, status):
    user, api = modelled_user, modelled_user.api
    model.usual["extractor"] = Reply(status=status)
    session = user.session()
    turns = [session.say(f"I love brand{n}.") for n in range(3)]
    failed = jobs(user.agent, "state: [FAILED]")

    assert [(job["subject"]["id"], job["attempts"]) for job in failed] == [(turn["id"], 1) for turn in turns]
    assert all(job["error"] and job["durationMs"] >= 0 for job in failed)
    assert (len(session.turns("id")), health(api)) == (3, "degraded")

    model.usual["extractor"] = lambda request: fact(data_of(request)["sentences"][0]["text"])
    api.do("jobRerun", "job { id }", id=failed[0]["id"])
    user.agent.settle()
    assert (list(user.statuses()), health(api)) == (["Loves brand0."], "degraded")
    assert api.refusal("jobRerun", id=failed[0]["id"])["code"] == "CONFLICT"

    api.do("jobRerunAll", "agent { id }", agentId=user.agent.id)
    user.agent.settle()
    assert (len(user.facts()), health(api)) == (3, "ok")
    assert [(job["state"], job["attempts"], job["tokensUsed"]) for job in jobs(user.agent)] == [
        ("DONE", 2, 42)
    ] * 3


def test_a_429_is_waited_out_by_every_job_and_does_not_use_up_attempts(serve, model):
    agent, called = serve(extractor=True, job_attempts=1).agent(), []

    def limited_twice(request):
        called.append(time.monotonic())
        return Reply(status=429, headers={"Retry-After": "1"}) if len(called) <= 2 else {"facts": []}

    model.usual["extractor"] = limited_twice
    sessions = [agent.user(name).session() for name in ("ana", "ben", "cleo")]
    sessions[0].complete(sessions[0].prepare("Hello"))
    eventually(lambda: any(job["state"] == "RETRYING" or job["attempts"] > 1 for job in jobs(agent)))
    for session in sessions[1:]:
        session.complete(session.prepare("Hello"))
    agent.settle()

    assert called[1] - called[0] >= 1
    assert [job["state"] for job in jobs(agent)] == ["DONE"] * 3


def test_a_large_import_does_not_hold_up_a_live_turn(serve, model):
    api, gate = serve(extractor=True, job_threads=2), threading.Event()
    model.usual["extractor"] = lambda r: (
        fact("Lives in Quito.") if "Quito" in str(r) else Reply('{"facts": []}', gate=gate)
    )
    importer, live = api.agent(), api.agent().user()
    for n in range(6):
        messages = [{"role": "USER", "text": f"Message {i}", "at": "2024-01-01T00:00:00Z"} for i in range(5)]
        api.do(
            "transcriptImport",
            "session { id }",
            input={"agentId": importer.id, "userExternalId": str(n), "messages": messages},
        )
    live.say("I live in Quito.")

    assert list(live.statuses()) == ["Lives in Quito."]
    assert importer.read("pendingJobCount") == {"pendingJobCount": 36}
    gate.set()
    importer.settle()


def test_health_is_degraded_while_a_job_lags(serve, model):
    api, gate = serve(extractor=True, job_lag_seconds=0.2), threading.Event()
    model.script("extractor", Reply('{"facts": []}', gate=gate))
    session = api.agent().user().session()
    for _ in range(2):
        session.complete(session.prepare("Hello"))

    eventually(lambda: health(api) == "degraded")
    gate.set()
    session.agent.settle()
    assert health(api) == "ok"


def test_later_turns_wait_behind_one_that_is_to_be_retried(serve, model, cypher):
    user = serve(extractor=True, job_retry_seconds=600).agent().user()
    model.script("extractor", Reply(status=500))
    session = user.session()
    session.complete(session.prepare("First."))
    eventually(lambda: jobs(user.agent, "state: [RETRYING]"))
    session.complete(session.prepare("Second."))

    assert user.api.server.call(take_next_job, user.id) is None
    cypher("MATCH (job:Job {state: 'RETRYING'}) SET job.due_at = datetime()")
    user.agent.settle()
    read = [data_of(request)["sentences"][0]["text"] for request in model.requests["extractor"]]
    assert read == ["First.", "First.", "Second."]


def test_a_slow_job_keeps_its_lease(serve, model, cypher):
    """No sweep hands the job on, and the last renewal is a long one, so a busy machine cannot lose the lease."""
    api, gate = serve(extractor=True, job_lease_seconds=1, sweep_seconds=600), threading.Event()
    user, services = api.agent().user(), api.server.services
    model.script("extractor", lambda _: gate.wait(60) and fact("Lives in Quito."))
    session = user.session()
    session.complete(session.prepare("I live in Quito."))
    eventually(lambda: model.requests["extractor"])

    def lease():
        [row] = cypher("MATCH (job:Job {state: 'RUNNING'}) RETURN job.due_at.epochMillis / 1000.0 AS until")
        return row["until"]

    first = lease()
    eventually(lambda: lease() > first + 1)  # Renewed after that one would have run out.
    services.settings = services.settings.model_copy(update={"job_lease_seconds": 600})
    eventually(lambda: lease() > first + 600)

    assert api.server.call(take_next_job, user.id) is None
    gate.set()
    user.agent.settle()
    assert [job["attempts"] for job in jobs(user.agent)] == [len(model.requests["extractor"])] == [1]


def test_a_job_is_not_left_waiting_behind_word_of_one_that_was_never_stored(serve):
    api = serve(sweep_seconds=600)
    wake, woken = api.server.services.wake, []
    api.server.services.wake = woken.append
    user = api.agent().user()
    session = user.session()
    session.complete(session.prepare("I live in Quito."))
    api.server.services.wake = wake

    async def wake_both(_):
        wake(woken[0].model_copy(update={"id": "job_unstored"}))
        wake(woken[0])

    api.server.call(wake_both)

    eventually(lambda: list(user.statuses()) == ["Lives in Quito."])


def test_a_worker_that_lost_its_lease_commits_nothing_and_a_job_that_kills_workers_ends(serve, cypher):
    api = serve(sweep_seconds=600, job_attempts=2)
    api.server.services.wake = lambda job: None
    user = api.agent().user()
    session = user.session()
    session.complete(session.prepare("I live in Quito."))

    def take_and_die():
        attempt = api.server.call(take_next_job, user.id)
        cypher(
            "MATCH (j:Job), (c:Counter {owner_id: j.owner_id}) SET j.due_at = datetime(), c.busy_until = datetime()"
        )
        return attempt

    first, _ = take_and_die(), take_and_die()
    with pytest.raises(LeaseLost):
        api.server.call(lambda services: first.finish(services.database, JobOutcome.REMEMBERED))

    Agent(serve(job_attempts=2), session.agent.id).settle()
    [ended] = jobs(session.agent)
    assert (ended["state"], "worker stopped" in ended["error"]) == ("FAILED", True)


def test_old_jobs_are_folded_into_totals_but_failed_ones_stay(modelled_user, model, clock):
    user = modelled_user
    model.script("extractor", fact("Is 34 years old."), Reply(status=404))
    for _ in range(2):
        user.session("LIVE").say("ok thanks")
    for session in user.read("sessions { nodes { id } }")["sessions"]["nodes"]:
        user.api.do("sessionDelete", "session { id }", id=session["id"])
    clock.advance(days=31)

    eventually(
        lambda: [job["state"] for job in jobs(user.agent) if job["kind"] == "EXTRACTION"] == ["FAILED"]
    )
    totals = user.agent.read("jobTotals { tokensUsed rejections }")["jobTotals"]
    assert totals == {"tokensUsed": 42, "rejections": 1}


def test_an_agent_begun_with_rules_is_reextracted_by_a_model_after_an_estimate(serve, model):
    before = serve()
    user = before.agent().user()
    session = user.imported(
        "I live in Quito.", "Noted.", "Pottery took over my weekends.", "Nice.", "I'm vegan."
    )
    before.act("factDelete", user.facts()[1])
    user.session("TEST").say("Hello")
    before.server.stop()
    api = serve(extractor=True)
    user = User(Agent(api, user.agent.id), user.id, user.external_id)
    estimate = user.agent.read("reextractionEstimate { model sessionCount turnCount modelCalls }")[
        "reextractionEstimate"
    ]
    assert estimate == {"model": "openai/extractor", "sessionCount": 1, "turnCount": 3, "modelCalls": 5}
    assert api.refusal("agentReextract", agentId=user.agent.id, maxModelCalls=4)["code"] == "TOO_LARGE"
    assert not model.requests

    model.script("extractor", fact("Lives in Quito."), fact("Spends weekends on pottery."), fact("Is vegan."))
    api.do("agentReextract", "agent { id }", agentId=user.agent.id, maxModelCalls=5)
    user.agent.settle()

    assert user.facts("text provenance sources { totalCount }") == [
        {"text": "Lives in Quito.", "provenance": "RULE_EXTRACTED", "sources": {"totalCount": 1}},
        {"text": "Spends weekends on pottery.", "provenance": "LLM_GENERATED", "sources": {"totalCount": 1}},
    ]
    assert len(model.requests["extractor"]) + len(model.requests["writer"]) == 5
    assert api.node(session.id, "summary { writer }") == {"summary": {"writer": "openai/extractor"}}
