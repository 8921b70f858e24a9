"""Which requests replace a turn, and which only look as if they did."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import eventually
from tests.support.model import Reply, tool_call

BROKEN, REFUND, NO_REFUND = (
    "My lamp arrived broken.",
    "I will refund you 80 euros tomorrow.",
    "Sorry, no refunds.",
)
COTTON, WOOL = "I'm allergic to cotton.", "I'm allergic to wool."
GREETING = {"role": "assistant", "content": "Welcome to the shop!"}


def said(text):
    return {"role": "user", "content": text}


def sent(model):
    return str(model.requests["chat"][-1]["messages"])


def end(api, completion):
    api.do("sessionEnd", "session { id }", id=completion.rastro["session_id"])


@pytest.mark.parametrize("earlier", [(), ("Hi", "Noted.")], ids=["first message", "later message"])
def test_a_regenerated_reply_takes_its_promise_with_it(converse, api, user, model, replaced, earlier):
    if earlier:
        converse("Hi")
    model.script("chat", REFUND, NO_REFUND)
    first = converse(*earlier, BROKEN)
    assert list(user.commitments().values()) == ["OPEN"]

    second = converse(*earlier, BROKEN)

    assert (user.commitments(), replaced()) == ({}, [BROKEN])
    assert "80 euros" not in sent(model)
    assert sent(model).count(BROKEN) == 1
    assert first.rastro["session_id"] == second.rastro["session_id"]
    trace = api.node(
        first.rastro["turn_id"], "reply { text } extracted { replacedAt } session { verify { intact } }"
    )
    assert (trace["reply"]["text"], trace["session"]["verify"]["intact"]) == (REFUND, True)
    assert [bool(each["replacedAt"]) for each in trace["extracted"]] == [True]


def test_an_edit_replaces_the_message_and_all_that_followed_it(converse, user, model, replaced):
    converse("Hi")
    converse("Hi", "Noted.", COTTON)
    converse("Hi", "Noted.", COTTON, "Noted.", "I live in Quito.")

    converse("Hi", "Noted.", WOOL)

    assert (user.statuses(), replaced()) == ({"Is allergic to wool.": "ACTIVE"}, [COTTON, "I live in Quito."])
    assert "cotton" not in sent(model)
    assert "Quito" not in sent(model)


def test_going_back_to_an_older_branch_restores_it(converse, user, model, replaced):
    converse("Hi")
    converse("Hi", "Noted.", COTTON)
    [cotton] = user.facts("id text")
    converse("Hi", "Noted.", WOOL)

    converse("Hi", "Noted.", COTTON, "Noted.", "Any shirts?")

    assert (user.facts("id text"), replaced()) == ([cotton], [WOOL])
    assert "Is allergic to cotton." in sent(model)
    assert "wool" not in sent(model)


def test_going_back_to_an_earlier_reply_restores_its_promise(converse, user, model):
    model.script("chat", REFUND, NO_REFUND)
    converse(BROKEN)
    converse(BROKEN)

    converse(BROKEN, REFUND, "Thanks!")

    assert list(user.commitments().values()) == ["OPEN"]
    assert NO_REFUND not in sent(model)


def test_an_edit_reaches_into_a_session_that_has_ended(converse, api, agent, user, model, replaced):
    converse("Hi")
    end(api, converse("Hi", "Noted.", COTTON))
    agent.settle()
    assert "cotton" in str(user.read("trajectory { text } sessions { nodes { summary { text } } }"))

    edited = converse("Hi", "Noted.", WOOL)
    assert "cotton" not in sent(model)
    end(api, edited)
    agent.settle()
    assert "cotton" not in str(user.read("trajectory { text } sessions { nodes { summary { text } } }"))

    converse("Hi", "Noted.", COTTON, "Noted.", "Any shirts?")
    assert (user.statuses(), replaced()) == ({"Is allergic to cotton.": "ACTIVE"}, [WOOL])
    assert "wool" not in sent(model)


def test_a_resumed_conversation_can_be_edited_before_the_point_where_it_resumed(
    converse, api, user, replaced
):
    converse("Hi")
    end(api, converse("Hi", "Noted.", COTTON))
    converse("Hi", "Noted.", COTTON, "Noted.", "I live in Quito.")

    converse("Hi", "Noted.", WOOL)
    converse("Hi", "Noted.", WOOL, "Noted.", "Thanks")

    assert (user.statuses(), replaced()) == ({"Is allergic to wool.": "ACTIVE"}, [COTTON, "I live in Quito."])


def test_a_client_that_sends_only_its_latest_turns_can_edit(converse, replaced):
    converse("Hi")
    converse("Hi", "Noted.", "Do you sell shirts?")
    converse("Do you sell shirts?", "Noted.", COTTON)

    converse("Do you sell shirts?", "Noted.", WOOL)

    assert replaced() == [COTTON]


def test_the_same_message_said_twice_is_no_regeneration_until_its_history_is_repeated_too(converse, replaced):
    converse("Go on")
    converse("Go on", "Noted.", "Go on")
    assert replaced() == []

    converse("Go on", "Noted.", "Go on")
    assert replaced() == ["Go on"]


@pytest.mark.parametrize(
    "why", ["has ended", "has gone on", "has another system message", "has another picture"]
)
def test_a_separate_conversation_with_the_same_first_message_replaces_nothing(ask, api, replaced, why):
    def opening(system="Be brief.", picture="AAAA"):
        image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{picture}"}}
        return {"role": "system", "content": system}, said([{"type": "text", "text": BROKEN}, image])

    first = ask(*opening())
    if why == "has ended":
        end(api, first)
    if why == "has gone on":
        ask(*opening(), {"role": "assistant", "content": "Noted."}, said("Thanks"))
    other = {"has another system message": {"system": "Sort it."}, "has another picture": {"picture": "BBBB"}}

    second = ask(*opening(**other.get(why, {})))

    assert replaced() == []
    assert first.rastro["session_id"] != second.rastro["session_id"]


@pytest.mark.parametrize(("second", "gone"), [("Sort it.", []), (None, []), ("It is 10:42.", [BROKEN])])
def test_a_response_is_regenerated_only_under_the_same_instructions(respond, replaced, second, gone):
    respond(BROKEN, instructions="It is 10:41.")
    respond(BROKEN, instructions=second)

    assert replaced() == gone


def test_a_clock_in_the_system_message_does_not_hide_a_regeneration(ask, replaced):
    for time in "10:41", "10:42":
        ask({"role": "system", "content": f"It is {time}."}, said(BROKEN))

    assert replaced() == [BROKEN]


@pytest.mark.parametrize(
    "preamble",
    [[GREETING], [said("2+2?"), {"role": "assistant", "content": "4"}], [said("You sell bikes.")]],
    ids=["greeting", "example", "context"],
)
def test_what_a_client_puts_before_every_message_makes_none_an_edit(
    converse, user, model, replaced, preamble
):
    converse(*preamble, said(COTTON))
    converse(*preamble, said(WOOL))

    assert (len(user.facts()), replaced()) == (2, [])


def test_a_chat_that_is_forked_under_another_name_leaves_the_first_alone(ask, replaced):
    first, fork = ({"extra_headers": {"X-Rastro-Session": name}} for name in ("first", "fork"))
    ask("Hi", **first)
    ask("Hi", "Noted.", COTTON, **first)

    ask("Hi", "Noted.", WOOL, **fork)
    ask("Hi", "Noted.", "Hello?")

    assert replaced() == []


def test_todays_edit_leaves_an_older_conversation_with_the_same_opening_alone(ask, api, replaced):
    ask("Hi")
    end(api, ask("Hi", "Noted.", "I live in Quito."))
    ask("Hi")
    ask("Hi", "Noted.", COTTON)

    ask("Hi", "Noted.", WOOL)

    assert replaced() == [COTTON]


def test_callers_with_no_user_replace_only_within_a_session_that_they_name(ask, model, replaced):
    strangers = [ask(BROKEN, user=None).rastro["session_id"] for _ in "12"]
    assert (len(set(strangers)), replaced()) == (2, [])

    model.script("chat", REFUND)
    for _ in "12":
        ask(BROKEN, user=None, extra_headers={"X-Rastro-Session": "visit-1"})
    assert replaced() == [BROKEN]
    assert "80 euros" not in sent(model)


def test_a_retry_is_no_regeneration(converse, ask, model, stored, replaced):
    model.script("chat", Reply(status=400))
    with pytest.raises(Exception, match="400"):
        converse(BROKEN)
    converse(BROKEN)

    assert (stored(), replaced()) == ([[BROKEN, "Noted."]], [])


def test_copies_of_one_regeneration_at_two_servers_replace_once(serve, client_of, model, replaced):
    servers = [serve(chat=True), serve(chat=True)]
    agent, clients = servers[0].agent(), [client_of(api) for api in servers]

    def send(client, key="again"):
        return client.chat.completions.create(
            model=agent.id, messages=[said(BROKEN)], user="ana", extra_headers={"Idempotency-Key": key}
        ).rastro["turn_id"]

    send(clients[0], "first")
    with ThreadPoolExecutor(6) as pool:
        [turn_id] = set(pool.map(send, clients * 3))

    assert (replaced(), len(model.requests["chat"])) == ([BROKEN], 2)
    assert servers[0].node(turn_id, "replacedAt") == {"replacedAt": None}


def test_a_reply_that_arrives_after_its_turn_was_replaced_teaches_nothing(ask, agent, user, model, replaced):
    gate = threading.Event()
    model.script("chat", Reply(REFUND, gate=gate), NO_REFUND)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(ask, BROKEN)
        eventually(lambda: model.requests["chat"])
        ask(BROKEN)
        gate.set()
        assert slow.result().choices[0].message.content == REFUND
    agent.settle()
    assert (user.commitments(), replaced()) == ({}, [BROKEN])
    assert REFUND not in user.recall("refund 80 euros")

    ask(BROKEN, REFUND, "Thanks!")
    agent.settle()
    assert list(user.commitments().values()) == ["OPEN"]


def test_a_tool_loop_that_goes_on_after_it_was_replaced_is_restored(ask, api, model):
    call = tool_call("c1", "stock")
    model.script("chat", Reply(tool_calls=[call]))
    ask("Any bells?")
    other = ask("Any bells?")

    done = ask(
        "Any bells?",
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": "3"},
    )

    marks = [api.node(each.rastro["turn_id"], "replacedAt")["replacedAt"] for each in (done, other)]
    assert list(map(bool, marks)) == [False, True]


@pytest.mark.parametrize("action", ["factDelete", "factErase"])
def test_regenerating_does_not_say_again_what_a_builder_took_back(converse, api, user, model, cypher, action):
    message = "I am allergic to peanuts. Any snacks?"
    converse(message)
    api.act(action, user.facts()[0])

    converse(message)
    converse(message)
    last = converse(message, "Noted.", "Thanks")

    assert user.facts() == []
    assert "peanuts" not in str(user.recall("allergic to peanuts"))
    assert api.node(last.rastro["session_id"], "turnCount verify { intact }") == {
        "turnCount": 4,
        "verify": {"intact": True},
    }
    if action == "factErase":
        assert "peanuts" not in str([model.requests["chat"][1:], cypher("MATCH (n) RETURN properties(n)")])
