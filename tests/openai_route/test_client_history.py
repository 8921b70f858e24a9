import pytest


def spoken(model):
    _, *conversation = model.requests["chat"][-1]["messages"]
    return [each["content"].rpartition("</recalled>\n\n")[2] for each in conversation]


@pytest.mark.parametrize("who", ["ana", None])
def test_a_resent_history_is_one_session_and_is_stored_once(ask, model, stored, who):
    model.script("chat", "One.", "Two.\n", "Three.")

    ask("First", user=who)
    ask("First", "One.", "Second", user=who)
    ask("First", "One.", "Second", "Two.", "Third", user=who)

    assert stored() == [["First", "One.", "Second", "Two.\n", "Third", "Three."]]
    assert spoken(model) == ["First", "One.", "Second", "Two.\n", "Third"]


@pytest.mark.parametrize("who", ["ana", None])
def test_conversations_that_open_alike_stay_apart(ask, model, stored, who):
    model.script("chat", "Hello!", "Bikes.", "Hello!", "Boats.", "a", "b")

    ask("Hi", user=who)
    ask("Hi", "Hello!", "Bikes?", user=who)
    ask("Hi", user=who)
    ask("Hi", "Hello!", "Boats?", user=who)
    ask("Hi", "Hello!", "Bikes?", "Bikes.", "More", user=who)
    ask("Hi", "Hello!", "Boats?", "Boats.", "More", user=who)

    assert sorted(stored()) == [
        ["Hi", "Hello!", "Bikes?", "Bikes.", "More", "a"],
        ["Hi", "Hello!", "Boats?", "Boats.", "More", "b"],
    ]


def test_a_client_may_send_only_the_latest_turns(ask, model, stored):
    model.script("chat", "One.", "Two.")

    ask("First")
    ask("First", "One.", "Second")
    ask("Second", "Two.", "Third")

    assert stored() == [["First", "One.", "Second", "Two.", "Third", "Noted."]]


def test_a_stranger_who_guesses_the_last_turn_gets_none_of_the_earlier_ones(ask, model):
    ask("My order is 4471", user=None)
    ask("My order is 4471", "Noted.", "Thanks", user=None)

    ask("Thanks", "Noted.", "What was my order?", user=None)

    assert "4471" not in str(model.requests["chat"][-1])


def test_another_users_history_is_never_recognised(ask, stored):
    first = ask("Hi")
    second = ask("Hi", "Noted.", "More", user="bo")

    assert first.rastro["session_id"] != second.rastro["session_id"]
    assert stored() == [["Hi", "Noted."], ["Hi", "Noted.", "More", "Noted."]]


def test_a_history_from_before_rastro_is_stored_once_and_extracted_from(ask, agent, user, model, stored):
    ask("I live in Quito.", "Lovely.", "Any shops?")
    ask("I live in Quito.", "Lovely.", "Any shops?", "Noted.", "Thanks")
    agent.settle()

    assert stored() == [["I live in Quito.", "Lovely.", "Any shops?", "Noted.", "Thanks", "Noted."]]
    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}


def test_with_no_user_an_edit_starts_a_session_that_shares_what_came_before(ask, api, model, stored):
    model.script("chat", "One.", "Two.", "Other.")
    ask("First", user=None)
    ask("First", "One.", "Second", user=None)

    ask("First", "One.", "Second, reworded", user=None)
    last = ask("First", "One.", "Second, reworded", "Other.", "Third", user=None)

    assert stored() == [
        ["First", "One.", "Second", "Two."],
        ["Second, reworded", "Other.", "Third", "Noted."],
    ]
    assert spoken(model) == ["First", "One.", "Second, reworded", "Other.", "Third"]
    turn = api.node(last.rastro["turn_id"], "manifest { messages } session { verify { intact } }")
    assert turn["manifest"]["messages"] == model.requests["chat"][-1]["messages"]
    assert turn["session"]["verify"]["intact"]


def test_a_conversation_goes_on_after_its_session_has_ended(ask, api, model, stored):
    api.do("sessionEnd", "session { id }", id=ask("First").rastro["session_id"])

    ask("First", "Noted.", "Second")

    assert stored() == [["First", "Noted."], ["Second", "Noted."]]
    assert spoken(model) == ["First", "Noted.", "Second"]


def test_a_resent_history_does_not_bring_an_erased_fact_back(ask, api, agent, user, model, cypher):
    ask("I am allergic to peanuts.")
    agent.settle()
    api.act("factErase", user.facts()[0])

    ask("I am allergic to peanuts.", "Noted.", "Any snacks?")
    agent.settle()

    assert "peanuts" not in str(model.requests["chat"][-1])
    assert "peanuts" not in str(cypher("MATCH (n) RETURN properties(n) AS n"))


def test_a_header_names_the_session(ask, user, model, stored):
    own = user.session()

    for message in ("First", "Second"):
        ask(message, extra_headers={"X-Rastro-Session": "ticket-7"})
    assert spoken(model) == ["First", "Noted.", "Second"]
    ask("Third", extra_headers={"X-Rastro-Session": own.id})
    ask("Fourth", user="bo", extra_headers={"X-Rastro-Session": own.id})

    assert stored() == [["Third", "Noted."], ["First", "Noted.", "Second", "Noted."], ["Fourth", "Noted."]]


def test_an_idempotency_key_gives_the_first_reply_again(ask, model, stored):
    model.script("chat", "Only once.")
    once = {"extra_headers": {"Idempotency-Key": "k1"}}

    first, second = ask("Hello", **once), ask("Hello", **once)
    streamed = "".join(chunk.choices[0].delta.content or "" for chunk in ask("Hello", stream=True, **once))

    assert (second.id, second.choices[0].message.content, streamed) == (first.id, "Only once.", "Only once.")
    assert (stored(), len(model.requests["chat"])) == ([["Hello", "Only once."]], 1)


def test_an_erasure_reaches_the_clients_system_message(ask, api, agent, user, cypher):
    system = {"role": "system", "content": "Be kind. The user is allergic to peanuts."}
    ask(system, {"role": "user", "content": "I am allergic to peanuts."})
    agent.settle()

    api.act("factErase", user.facts()[0])

    assert "peanuts" not in str(cypher("MATCH (n) RETURN properties(n) AS n"))
