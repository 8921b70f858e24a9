"""History that arrives again, by import or from a client, after its transcript has expired."""

import pytest

from tests.imports.conftest import imported
from tests.support.adding import add, addition
from tests.support.api import own_words
from tests.support.auditing import broken
from tests.support.model import tool_call
from tests.support.retention import age, counts, keep, run
from tests.support.store import holders_of

ALLERGY = "I am allergic to peanuts. Which snacks are fine?"
QUITO, LIMA = "I live in Quito.", "I moved to Lima."
WHILE_IT_WAS_KEPT_OR_SINCE = pytest.mark.parametrize("since", [False, True], ids=["before", "since"])


@pytest.fixture
def expire(agent, cypher):
    def expire_everything():
        age(agent, cypher, 10)
        keep(agent, transcriptDays=7)
        run(agent)

    return expire_everything


@pytest.fixture
def erase_and_expire(api, user, expire):
    def both(since=False):
        [fact] = (each for each in user.facts() if "peanuts" in each["text"])
        if since:
            expire()
        api.act("factErase", fact)
        if not since:
            expire()

    return both


@pytest.fixture
def bring(agent, tmp_path):
    """Imports one named conversation. Returns how many of its messages were known, and how many new."""

    def one(*said):
        rows = (
            f"1,ana,2024-03-14 09:{30 + n},{('customer', 'agent')[n % 2]},{text}\n"
            for n, text in enumerate(said)
        )
        (file := tmp_path / "tickets.csv").write_text("ticket,customer,time,role,text\n" + "".join(rows))
        tally, _ = imported(agent, file)
        return tally.known_messages, tally.messages

    return one


@pytest.fixture(params=[{}, {"X-Rastro-Session": "chat-1"}], ids=["no header", "header"])
def send(api, agent, request):
    def post(*said, **headers):
        messages = [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(said)]
        body = {"model": agent.id, "user": "ana", "messages": messages}
        response = api.http.post("/v1/chat/completions", json=body, headers=request.param | headers)
        agent.settle()
        return response

    return post


@pytest.fixture
def ask(send, model):
    """Returns the conversation as the model got it."""

    def answered(*said, **headers):
        send(*said, **headers).raise_for_status()
        return [own_words(each) for each in model.requests["chat"][-1]["messages"][1:]]

    return answered


def unexpired(cypher):
    query = "MATCH (m:Message {role: 'USER'}) WHERE m.expired_at IS NULL RETURN m.text AS text ORDER BY m.id"
    return [row["text"] for row in cypher(query)]


@WHILE_IT_WAS_KEPT_OR_SINCE
def test_importing_again_adds_only_what_is_missing(api, bring, erase_and_expire, expire, cypher, since):
    said = [ALLERGY, "Not peanuts then.", QUITO, "Noted."]
    bring(*said)
    erase_and_expire(since)

    assert (bring(*said), bring(*said, "Any bells?")) == ((4, 0), (4, 1))
    expire()
    assert (bring(*said, "Any bells?"), counts(cypher, "Session")) == ((5, 0), [2])
    assert (holders_of(cypher, "peanuts"), broken(api)) == (set(), [])


def test_a_branch_or_another_conversation_under_an_expired_name_is_still_imported(bring, expire):
    first, branch = [QUITO, "Noted.", "Any tyres?", "Yes."], [QUITO, "Noted.", "Any bells?", "No.", "Why?"]
    bring(*first)
    expire()

    assert (bring(*branch), bring("Hello", "Hi.")) == ((2, 3), (0, 2))
    expire()
    assert [bring(*each) for each in (first, branch, ["Hello", "Hi."])] == [(4, 0), (5, 0), (2, 0)]


def test_under_another_trace_key_an_expired_import_is_known_by_its_length(api, bring, expire, cypher):
    bring(QUITO, "Noted.")
    expire()
    cypher("MATCH (session:Session) SET session.resealed_at = session.transcript_expired_at")
    api.server.services.trace_key = b"another installation's"

    assert bring(QUITO, "Noted.", "Any bells?") == (2, 1)


def test_a_repeated_import_or_addition_returns_its_expired_session(api, user, erase_and_expire, cypher):
    def both():
        added = add(user, "Any bells?", idempotencyKey="k1", metadata={"shop": "north"})
        return user.imported(ALLERGY, "Noted.", externalId="t1").id, added["session"]["id"]

    first = both()
    erase_and_expire()

    assert (both(), holders_of(cypher, "peanuts")) == (first, set())
    for other in (["Any tyres?"], ["Any bells?", "Yes."]):
        assert (
            api.refusal("memoryAdd", input=addition(user, *other, idempotencyKey="k1"))["code"] == "CONFLICT"
        )


@WHILE_IT_WAS_KEPT_OR_SINCE
def test_a_resent_history_does_not_bring_erased_words_back(
    api, user, ask, erase_and_expire, model, cypher, since
):
    said = [ALLERGY, "Noted.", "So no peanuts?", "Noted.", "Any tyres?", "Noted.", "Any bells?"]
    for end in (1, 3, 5):
        ask(*said[:end])
    erase_and_expire(since)
    before, sent = len(model.requests["chat"]), said[6 if since else 4 :]

    assert [ask(*said), ask(*said)] == [sent, sent]
    assert ask(*said, "Noted.", "Thanks") == [*sent, "Noted.", "Thanks"]
    assert "peanuts" not in str(model.requests["chat"][before:])
    assert (holders_of(cypher, "peanuts"), broken(api)) == (set(), [])
    assert cypher("MATCH (t:Turn) WHERE t.replaced_at IS NOT NULL RETURN t.index AS index") == [{"index": 1}]


def test_words_erased_from_another_route_stay_out_too(user, ask, erase_and_expire, cypher):
    user.say(ALLERGY)
    erase_and_expire()

    assert (ask(ALLERGY, "Noted.", "Any bells?"), holders_of(cypher, "peanuts")) == (["Any bells?"], set())


def test_nothing_outdated_or_deleted_is_learned_again(api, user, ask, expire, cypher):
    said = [QUITO, "Noted.", "I play the cello.", "Noted.", "Any bells?"]
    ask(*said[:1])
    ask(*said[:3])
    user.say(LIMA)
    api.act("factDelete", next(each for each in user.facts() if "cello" in each["text"]))
    expire()
    before = user.facts()

    assert ask(*said) == [QUITO, "Noted.", "Any bells?"]
    assert (user.facts(), unexpired(cypher)) == (before, ["Any bells?"])


def test_an_expired_tool_call_that_repeats_a_deleted_fact_is_not_sent(api, agent, user, model, expire):
    def send(*messages):
        body = {"model": agent.id, "user": "ana", "messages": messages}
        api.http.post("/v1/chat/completions", json=body).raise_for_status()
        agent.settle()

    user.say("My phone number is 612 345 678.")
    loop = [
        {"role": "user", "content": "Text me the tracking link"},
        {"role": "assistant", "tool_calls": [tool_call("c1", "send_sms", '{"to":"612345678"}')]},
        {"role": "tool", "tool_call_id": "c1", "content": "sent"},
    ]
    send(*loop)
    api.act("factDelete", user.facts()[0])
    expire()

    send(*loop, {"role": "assistant", "content": "Noted."}, {"role": "user", "content": "Any bells?"})

    sent = str(model.requests["chat"][-1]["messages"])
    assert ("tracking link" in sent, "612345678" in sent) == (True, False)


def test_turns_that_were_never_seen_or_only_open_alike_are_kept(ask, expire, cypher):
    ask("Yes")
    expire()
    said = ["Yes", "Noted.", "Unseen", "Elsewhere.", "Yes", "Noted.", "Any bells?"]

    assert [ask(*said[:5]), ask(*said)] == [said[:5], said]
    assert (unexpired(cypher), counts(cypher, "Session")) == (["Unseen", "Yes", "Any bells?"], [2])


def test_a_named_chat_knows_a_rewritten_message_by_its_reply(user, ask, erase_and_expire, cypher):
    named = {"X-Rastro-Session": "chat-1"}
    ask(f"Context: none. {ALLERGY}", **named)
    erase_and_expire()

    assert ask(ALLERGY, "Noted.", "Any bells?", **named) == ["Any bells?"]
    assert holders_of(cypher, "peanuts") == set()


def test_regenerating_an_expired_turn_does_not_say_it_anew(user, ask, send, erase_and_expire, cypher):
    said = ["Hello", "Noted.", QUITO, "Noted.", ALLERGY]
    for end in (1, 3, 5):
        ask(*said[:end])
    user.say(LIMA)
    erase_and_expire()

    assert (send(*said).status_code, ask(*said[:3])) == (409, said[:3])
    assert [each["text"] for each in user.facts() if each["status"] == "ACTIVE"] == ["Moved to Lima."]
    assert holders_of(cypher, "peanuts") == set()


def test_a_chat_goes_on_when_its_start_expires_under_it(agent, ask, cypher):
    said = [f"Well. {QUITO}", "Noted.", "Any tyres?", "Noted.", "Any bells?"]
    ask(*said[:1])
    age(agent, cypher, 10)
    ask(*said[:3])
    keep(agent, transcriptDays=7)
    run(agent)

    assert (ask(*said), unexpired(cypher)) == (said, ["Any tyres?", "Any bells?"])


@WHILE_IT_WAS_KEPT_OR_SINCE
def test_a_previous_response_brings_no_expired_turn_back(api, agent, user, ask, cypher, since):
    def respond(input, **more):
        body = {"model": agent.id, "user": "ana", "input": input, **more}
        return api.http.post("/v1/responses", json=body).raise_for_status().json()["id"]

    opening = f"{QUITO} {ALLERGY}"
    ask(opening)
    age(agent, cypher, 10)
    keep(agent, transcriptDays=7)
    if since:
        run(agent)
    said = {"user": opening, "assistant": "Noted."}.items()
    history = [{"role": role, "content": text} for role, text in (*said, ("user", "Any tyres?"))]
    previous = respond(history)
    run(agent)
    api.act("factErase", next(each for each in user.facts() if "peanuts" in each["text"]))

    respond("Any bells?", previous_response_id=previous)

    assert unexpired(cypher) == ["Any tyres?", "Any bells?"]


def test_what_is_kept_of_a_message_is_small_and_goes_with_its_user(api, user, expire, cypher):
    def kept():
        return [row["kept"] for row in cypher("MATCH (s:Session) RETURN s.expired_fingerprints AS kept")]

    user.say("Any tyres? " * 50)
    expire()
    assert [len(each) for each in kept()] == [33]

    user.say("Any bells?")
    api.do("userErase", "user { id }", id=user.id)
    expire()
    assert kept() == [None, None]
