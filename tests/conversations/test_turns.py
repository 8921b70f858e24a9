from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import TURN, Agent, Session, prompt_text
from tests.support.model import tool_call

CALL = {"role": "ASSISTANT", "toolCalls": [{"id": "c1", "name": "lookup", "arguments": '{"order": 7}'}]}
RESULT = {"role": "TOOL", "toolCallId": "c1", "text": "I live in Paris."}


def test_completing_again_is_harmless_but_a_different_reply_conflicts(api, user):
    session = user.session()
    turn = session.prepare("Hello")
    first = session.complete(turn, "Hi there.")

    assert session.complete(turn, "Hi there.") == first
    assert api.refusal("turnComplete", input={"turnId": turn["id"], "reply": "Bye."})["code"] == "CONFLICT"
    assert session.turns("messages { text }") == [{"messages": [{"text": "Hello"}, {"text": "Hi there."}]}]
    assert first["manifest"]["caller"] == "CLIENT"


def test_of_racing_completions_exactly_one_wins(serve):
    one, other = serve(), serve()
    session = one.agent().user().session()
    turn = session.prepare("Hello")

    def complete(n):
        return (one, other)[n % 2].attempt(
            "turnComplete", input={"turnId": turn["id"], "reply": f"Reply {n}"}
        )

    with ThreadPoolExecutor(6) as pool:
        codes = sorted(error["code"] for each in pool.map(complete, range(6)) for error in each["userErrors"])
    assert codes == ["CONFLICT"] * 5
    assert session.read("verify { intact }") == {"verify": {"intact": True}}


def test_parallel_turns_through_two_servers_get_consecutive_indexes(serve):
    one, other = serve(), serve()
    session = one.agent().user().session()

    def prepare(n):
        return (one, other)[n % 2].do("turnPrepare", "turn { index }", input=session.input(f"Message {n}"))

    with ThreadPoolExecutor(4) as pool:
        assert sorted(turn["index"] for turn in pool.map(prepare, range(8))) == list(range(1, 9))
    assert session.read("verify { intact }") == {"verify": {"intact": True}}


def test_an_idempotency_key_returns_the_first_result(api, user):
    session = user.session()
    with ThreadPoolExecutor(5) as pool:
        turns = list(pool.map(lambda _: session.prepare("Hello", idempotencyKey="k" * 9000), range(5)))

    assert all(turn == turns[0] for turn in turns)
    assert session.turns("manifests { number }") == [{"manifests": [{"number": 1}]}]
    assert (
        api.refusal("turnPrepare", input=session.input("Bye", idempotencyKey="k" * 9000))["code"]
        == "CONFLICT"
    )
    assert user.session().prepare("Bye", idempotencyKey="k" * 9000)["id"] != turns[0]["id"]


@pytest.mark.parametrize(
    ("message", "code"),
    [("", "INVALID"), (" \n\t", "INVALID"), ("x" * 32_001, "TOO_LARGE")],
    ids=["empty", "blank", "long"],
)
def test_an_empty_or_oversized_message_stores_nothing(api, user, message, code):
    session = user.session()
    error = api.refusal("turnPrepare", input=session.input(message))

    assert (error["code"], error["field"]) == (code, "message")
    assert session.turns("id") == []
    turn = session.prepare("Hello")
    assert api.refusal("turnComplete", input={"turnId": turn["id"], "reply": message})["code"] == code
    assert session.complete(turn)["state"] == "COMPLETED"


def test_tool_steps_are_stored_and_replayed_but_are_not_the_users_words(user):
    session = user.session()
    session.say("Where is my order?", "On its way.", steps=[CALL, RESULT])

    assert session.prepare("Thanks")["manifest"]["messages"][1:5] == [
        {"role": "user", "content": "Where is my order?"},
        {"role": "assistant", "content": "", "tool_calls": [tool_call("c1", "lookup", '{"order": 7}')]},
        {"role": "tool", "content": "I live in Paris.", "tool_call_id": "c1"},
        {"role": "assistant", "content": "On its way."},
    ]
    assert user.facts() == []
    assert "I live in Paris." not in user.recall("I live in Paris.")


def test_each_call_of_a_tool_loop_has_a_manifest_and_each_item_one_edge(api, user, cypher):
    user.say("I live in Quito.")
    session = user.session()
    turn = session.prepare("Where is my order?")
    request = {"turnId": turn["id"], "steps": [CALL, RESULT]}
    second = api.do("turnContinue", f"turn {{ {TURN} }}", input=request)

    assert api.do("turnContinue", f"turn {{ {TURN} }}", input=request) == second
    assert second["manifest"]["number"] == 2
    assert second["manifest"]["messages"][-1]["role"] == "tool"
    edges = cypher("MATCH (f:Fact)-[:INJECTED_IN]->(:Turn {id: $id}) RETURN f.text AS text", id=turn["id"])
    assert edges == [{"text": "Lives in Quito."}]
    session.complete(turn, "Soon.", steps=[CALL, RESULT])
    assert [len(each["messages"]) for each in session.turns("messages { id }")] == [4]


@pytest.mark.parametrize(
    "steps", [[RESULT], [CALL], [CALL, RESULT, RESULT], [CALL, CALL], [{"role": "USER", "text": "Hi"}]]
)
def test_steps_that_a_provider_would_refuse_are_refused(api, user, steps):
    session = user.session()
    turn = session.prepare("Hello")

    assert api.refusal("turnContinue", input={"turnId": turn["id"], "steps": steps})["code"] == "INVALID"
    assert [len(each["messages"]) for each in session.turns("messages { id }")] == [1]


def test_a_turn_takes_one_round_trip_after_one_that_its_server_wrote_and_else_two(user, round_trips_of):
    session = user.session("TEST")
    session.say("Hello")

    def round_trips():
        selection = "turn { manifest { messages injections { text } } }"
        return round_trips_of(user.api.do, "turnPrepare", selection, input=session.input("And now?"))[0]

    assert [round_trips(), round_trips()] == [1, 1]
    user.api.server.services.positions.take(session.id)
    assert round_trips() == 2


def test_a_turn_that_skips_its_read_misses_nothing_that_another_server_did(serve):
    one, other = serve(), serve()
    user = one.agent().user()
    session, elsewhere = user.session("TEST"), Agent(other, user.agent.id)

    def after(change):
        session.say("Hello")
        change()
        return prompt_text(session.prepare("And now?"))

    assert "Has a dog." in after(lambda: elsewhere.add_fact("Has a dog.", userExternalId="ana"))
    assert "We sell tents." in after(lambda: elsewhere.add_fact("We sell tents."))
    assert "Be brief." in after(
        lambda: other.do("agentUpdate", "agent { id }", id=elsewhere.id, input={"instructions": "Be brief."})
    )
    assert "Elsewhere" in after(lambda: Session(elsewhere, session.id).say("Elsewhere"))
    days = {
        after(lambda z=zone: other.do("userUpdate", "user { id }", id=user.id, input={"timeZone": z})).split(
            "Today is "
        )[1][:10]
        for zone in ("Etc/GMT+12", "Etc/GMT-14")
    }
    assert len(days) == 2
    keyed = session.complete(session.prepare("Once", idempotencyKey="k"))
    assert session.prepare("Once", idempotencyKey="k")["id"] == keyed["id"]
    Session(elsewhere, session.id).complete(session.prepare("Who answers?"), "The other server.")
    assert "The other server." in prompt_text(session.prepare("And now?"))


def test_a_fact_learned_through_one_server_is_in_the_next_prompt_of_another(serve):
    one, other = serve(), serve()
    user = one.agent().user()
    session = user.session()
    elsewhere = Session(Agent(other, user.agent.id), session.id)
    elsewhere.prepare("Hello")
    user.say("I live in Quito.")

    assert elsewhere.prepare("Hello again")["manifest"]["factCount"] == 1
