from concurrent.futures import ThreadPoolExecutor

from tests.support.api import Session, injected, prompt_text


def test_parallel_first_sessions_make_one_user_and_distinct_numbers(agent):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: agent.session(external_id="new"), range(8)))

    [user] = agent.read("users { nodes { sessionCount sessions { nodes { number } } } }")["users"]["nodes"]
    assert user == {"sessionCount": 8, "sessions": {"nodes": [{"number": n} for n in range(1, 9)]}}


def test_recent_turns_are_replayed_in_order(user):
    session = user.session()
    session.say("My order is MS-20417.", "Thanks, found it.")

    assert session.prepare("When will it come?")["manifest"]["messages"][1:] == [
        {"role": "user", "content": "My order is MS-20417."},
        {"role": "assistant", "content": "Thanks, found it."},
        {"role": "user", "content": "When will it come?"},
    ]


def test_a_reset_session_starts_clean_with_memory_intact(api, agent, user):
    session = user.session()
    session.say("I live in Quito.")
    fresh = api.do("sessionReset", "session { id number }", id=session.id)
    turn = Session(agent, fresh["id"]).prepare("Hello")

    assert fresh["number"] == 2
    assert [message["role"] for message in turn["manifest"]["messages"]] == ["system", "user"]
    assert injected(turn, kind="Fact") == ["Lives in Quito."]
    assert session.read("endedAt")["endedAt"]


def test_an_ended_session_takes_its_last_reply_but_no_new_turn(api, user):
    session = user.session()
    turn = session.prepare("I live in Quito.")
    session.end()
    ended_at = session.read("endedAt")
    session.end()

    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}
    assert session.read("endedAt") == ended_at
    assert api.refusal("turnPrepare", input=session.input("Hello?"))["code"] == "CONFLICT"
    assert session.complete(turn, "Lovely.")["reply"] == {"text": "Lovely."}
    user.agent.settle()
    assert user.facts("sources { totalCount }") == [{"sources": {"totalCount": 1}}]


def test_a_deleted_session_is_hidden_and_not_recalled_but_still_traced(api, user):
    session = user.session()
    session.say("I live in Quito.")
    session.say("Is the zorblax pannier waterproof?", "The zorblax is fully waterproof.")
    assert "zorblax" in prompt_text(user.session("TEST").prepare("Is that pannier waterproof?"))

    api.do("sessionDelete", "session { id }", id=session.id)

    assert "zorblax" not in prompt_text(user.ask("Is that pannier waterproof?"))
    assert session.id not in str(user.read("sessions { nodes { id } }"))
    [fact] = user.facts("status extractedAt { turn { session { id deletedAt } } }")
    assert fact["status"] == "ACTIVE"
    assert fact["extractedAt"]["turn"]["session"]["id"] == session.id
    assert fact["extractedAt"]["turn"]["session"]["deletedAt"]


def test_a_test_session_reads_memory_and_writes_none(user):
    user.say("I live in Quito.")
    before = user.facts()
    turn = user.session("TEST").say("I live in Quito. I'm allergic to zorblax.")

    assert injected(turn, kind="Fact") == ["Lives in Quito."]
    assert user.facts() == before
    assert "zorblax" not in " ".join(user.recall("allergic to zorblax"))


def test_only_a_live_session_needs_a_user(api, agent):
    assert api.refusal("sessionStart", input={"agentId": agent.id})["field"] == "userExternalId"
    session = agent.session("TEST")
    session.say("Hello")
    assert session.read("user { id } number verify { intact }") == {
        "user": None,
        "number": 1,
        "verify": {"intact": True},
    }


def test_a_session_named_by_the_caller_is_started_once(api, agent):
    details = {"agentId": agent.id, "userExternalId": "ana", "externalId": "ticket-7"}
    first, again = (api.do("sessionStart", "session { id }", input=details) for _ in range(2))
    other = api.do("sessionStart", "session { id }", input={**details, "userExternalId": "ben"})

    assert first == again != other
    assert api.refusal("sessionStart", input={**details, "mode": "TEST"})["code"] == "CONFLICT"
