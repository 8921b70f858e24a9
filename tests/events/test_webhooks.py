import asyncio
import hmac
import json
from base64 import b64decode, b64encode
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from ipaddress import ip_address

import pytest

from memory_graph.events.addresses import is_public
from memory_graph.events.delivery import call_due_webhooks
from memory_graph.events.feed import drop_old_events
from memory_graph.events.webhooks import count_undelivered
from tests.support.api import eventually
from tests.support.store import holders_of

STATE = "id enabled failureCount lastError undeliveredCount"


@pytest.fixture
def api(serve):
    """A call that timed out would be sent again, and these tests count the calls."""
    return serve(webhook_private_addresses=True, sweep_seconds=0.05, webhook_timeout_seconds=3600)


def create(agent, receiver, **more):
    made = agent.api.attempt(
        "webhookCreate", "secret webhook { id }", input={"agentId": agent.id, "url": receiver.url, **more}
    )
    assert made["userErrors"] == []
    return made["webhook"]["id"], made["secret"]


def state(agent):
    return agent.read(f"webhooks {{ {STATE} }}")["webhooks"][0]


def test_a_call_is_signed_as_standard_webhooks_says_and_holds_ids_and_no_text(agent, user, listen, cypher):
    user.add_fact("Came before the webhook.")
    _, secret = create(agent, receiver := listen())
    fact = user.add_fact("Keeps bees.")

    [(headers, body)] = eventually(lambda: receiver.calls)
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    signature = hmac.digest(b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    assert headers["webhook-signature"] == f"v1,{b64encode(signature).decode()}"
    assert f"http://{headers['host']}{headers['path']}" == receiver.url
    [edge] = agent.read("events(last: 1) { edges { cursor node { id at } } }")["events"]["edges"]
    assert headers["webhook-id"] == edge["node"]["id"]
    ids = {"agent_id": agent.id, "user_id": user.id, "subject_id": fact["id"]}
    assert json.loads(body) == {
        "type": "memory.learned",
        "timestamp": edge["node"]["at"],
        "data": ids | {"change": "ADDED", "cursor": edge["cursor"]},
    }
    assert holders_of(cypher, secret.removeprefix("whsec_")) == set()


def test_a_failure_is_visible_holds_its_place_and_outlives_the_feeds_history(api, agent, user, listen, clock):
    create(agent, receiver := listen())
    receiver.usual = 307
    api.act("factDelete", user.add_fact("Keeps bees."))

    eventually(lambda: state(agent)["failureCount"] >= 3)
    assert state(agent).items() >= {"lastError": "It answered with HTTP 307.", "undeliveredCount": 2}.items()
    assert api.http.get("/health").json()["status"] == "degraded"
    assert "rastro_failing_webhooks 1.0" in api.http.get("/metrics").text
    clock.advance(days=40)
    api.server.call(drop_old_events)
    receiver.usual = 200
    api.do("webhookRetry", "webhook { id }", id=state(agent)["id"])

    eventually(lambda: "memory.changed" in receiver.types and state(agent)["undeliveredCount"] == 0)
    assert (set(receiver.types[:-1]), receiver.types[-1]) == ({"memory.learned"}, "memory.changed")
    assert {headers["path"] for headers, _ in receiver.calls} == {"/hook?token=hush"}
    assert (state(agent)["failureCount"], api.http.get("/health").json()["status"]) == (0, "ok")


def test_it_waits_as_long_as_a_busy_receiver_asks_but_an_hour_at_most(serve, listen, cypher):
    api = serve(webhook_private_addresses=True, sweep_seconds=0.05, job_retry_seconds=300)
    agent, in_half_an_hour = api.agent(), datetime.now(UTC) + timedelta(minutes=30)
    for asked in ("1200", format_datetime(in_half_an_hour, usegmt=True), "9" * 400, "1", "soon"):
        create(agent, receiver := listen())
        receiver.usual, receiver.answer_headers = 429, {"retry-after": asked}
    agent.add_fact("Returns are free.")

    failed = """MATCH (hook:Webhook {failure_count: 1})
      RETURN hook.due_at.epochSeconds - datetime().epochSeconds AS wait ORDER BY hook.id"""
    eventually(lambda: len(cypher(failed)) == 5)
    assert [round(row["wait"] / 300) * 5 for row in cypher(failed)] == [20, 30, 60, 5, 5]


def test_undelivered_events_are_not_counted_while_they_are_being_numbered(api, agent, user, listen):
    webhook_id, _ = create(agent, receiver := listen())
    receiver.statuses = [410]
    fact = user.add_fact("Keeps bees.")
    eventually(lambda: not state(agent)["enabled"])
    api.act("factDelete", fact)

    async def count_meanwhile(services):
        async def number(transaction):
            await transaction.run("events/number_events", agent_id=agent.id, limit=10)
            counting = asyncio.create_task(count_undelivered(services.database, [webhook_id, "webhook_0"]))
            await asyncio.wait([counting], timeout=1)
            return counting.done(), counting

        early, counting = await services.database.transact(number)
        return early, await counting

    assert api.server.call(count_meanwhile) == (False, [2, 0])


def test_gone_disables_it_and_a_retry_may_skip_the_event(api, agent, user, listen):
    webhook_id, _ = create(agent, receiver := listen())
    receiver.statuses = [410]
    api.act("factDelete", user.add_fact("Keeps bees."))
    eventually(lambda: not state(agent)["enabled"])

    assert api.do("webhookRetry", "webhook { enabled }", id=webhook_id, skip=True) == {"enabled": True}
    eventually(lambda: "memory.changed" in receiver.types and state(agent)["undeliveredCount"] == 0)
    assert receiver.types == ["memory.learned", "memory.changed"]


@pytest.mark.parametrize(("answer", "sent_again"), [(200, []), (500, ["memory.learned"])])
def test_a_retry_waits_for_the_call_in_flight_and_then_for_nothing(serve, listen, answer, sent_again):
    api = serve(
        webhook_private_addresses=True,
        sweep_seconds=0.05,
        job_retry_seconds=3600,
        webhook_timeout_seconds=3600,
    )
    webhook_id, _ = create(agent := api.agent(), receiver := listen())
    receiver.statuses = [answer]
    receiver.answering.clear()
    api.act("factDelete", agent.add_fact("Returns are free."))
    eventually(lambda: receiver.calls)

    api.do("webhookRetry", "webhook { id }", id=webhook_id)
    api.server.call(call_due_webhooks)
    receiver.answering.set()

    eventually(lambda: "memory.changed" in receiver.types and state(agent)["undeliveredCount"] == 0)
    assert receiver.types == ["memory.learned", *sent_again, "memory.changed"]


def test_one_that_hangs_holds_up_no_other_and_only_the_named_kinds_are_sent(api, listen):
    agent, stuck, picky = api.agent(), listen(), listen()
    stuck.answering.clear()
    create(agent, stuck)
    webhook_id, _ = create(agent, picky, kinds=["MEMORY_ERASED"])
    fact = agent.user().add_fact("Keeps bees.")
    eventually(lambda: stuck.calls)
    api.act("factErase", fact)

    assert eventually(lambda: picky.types) == ["memory.erased"]
    assert stuck.types == ["memory.learned"]
    stuck.answering.set()
    api.do("webhookDelete", "webhook { id }", id=webhook_id)
    assert api.refusal("webhookDelete", id=webhook_id)["code"] == "NOT_FOUND"


def test_an_event_in_flight_when_its_server_stops_is_sent_again_by_another(serve, listen, cypher):
    patient = {"webhook_private_addresses": True, "webhook_timeout_seconds": 3600}
    first, receiver = serve(**patient), listen()
    receiver.answering.clear()
    create(agent := first.agent(), receiver)
    agent.add_fact("Returns are free.")
    eventually(lambda: receiver.calls)
    first.server.stop()
    receiver.answering.set()
    agent.api = serve(**patient)
    agent.api.server.call(call_due_webhooks)
    assert (len(receiver.calls), state(agent)["failureCount"]) == (1, 0)
    assert cypher(
        "MATCH (h:Webhook) WHERE h.lease IS NOT NULL SET h.due_at = h.due_at - duration({hours: 2}) RETURN 1"
    )

    eventually(lambda: len(receiver.calls) > 1 and state(agent)["undeliveredCount"] == 0)
    assert len({(headers["webhook-id"], body) for headers, body in receiver.calls}) == 1


def test_a_private_address_needs_the_setting_when_it_is_set_and_when_it_is_called(serve, api, agent, listen):
    create(agent, receiver := listen())
    api.server.stop()
    agent.api = strict = serve()
    refusal = strict.refusal("webhookCreate", input={"agentId": agent.id, "url": receiver.url})
    agent.add_fact("Returns are free.")

    assert "RASTRO_WEBHOOK_PRIVATE_ADDRESSES" in refusal["message"]
    assert eventually(lambda: state(agent)["lastError"]) == refusal["message"]
    assert receiver.calls == []


def test_only_an_admin_sets_or_reads_an_address_and_a_bad_one_is_refused(api, agent, listen):
    builder, details = api.with_key("BUILDER", agent), {"agentId": agent.id, "url": listen().url}

    assert builder.refusal("webhookCreate", input=details)["code"] == "FORBIDDEN"
    assert "ADMIN" in str(
        builder.send("query ($id: ID!) { agent(id: $id) { webhooks { id } } }", id=agent.id)
    )
    for url in (
        "",
        "file:///etc/hosts",
        "localhost/hook",
        "http://",
        "http://localhost:99999",
        "http://[oops",
    ):
        assert api.refusal("webhookCreate", input=details | {"url": url})["field"] == "url", url
    assert api.refusal("webhookCreate", input=details | {"kinds": []})["field"] == "kinds"
    assert api.refusal("webhookCreate", input=details | {"agentId": "agent_0"})["code"] == "NOT_FOUND"


def test_which_addresses_are_public():
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 240.0.0.1 ::1 ::
        fd00::1 fe80::1 fec0::1 ff02::1 ::ffff:10.0.0.1 2002:7f00:1:: 64:ff9b::a00:1 ::7f00:1"""
    public = ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]

    assert [each for each in (*private.split(), *public) if is_public(ip_address(each))] == public
