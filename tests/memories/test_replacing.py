"""What replacing and restoring a turn, through GraphQL, does to memory."""

import threading

import pytest

from tests.support.api import eventually, injected, prompt_text
from tests.support.model import Reply, fact

COTTON, WOOL = "I'm allergic to cotton.", "I'm allergic to wool."
PROMISE, KEPT = "I will send you the invoice tomorrow.", "I have sent you the invoice."


def replace(session, turn, message="Never mind.", reply="Noted."):
    new = session.complete(session.prepare(message, replaces=turn["id"]), reply)
    session.agent.settle()
    return new


def restore(session, turn):
    assert session.api.do("turnRestore", "turn { replacedAt }", id=turn["id"]) == {"replacedAt": None}
    session.agent.settle()


def marks(session):
    return [bool(turn["replacedAt"]) for turn in session.turns("replacedAt")]


@pytest.fixture
def session(user):
    return user.session()


def test_a_replaced_turn_reaches_no_prompt_by_any_door(user, session):
    session.say("Hello")
    found = [{"name": "Cotton guide", "kind": "document", "locator": "cotton.pdf"}]
    cotton = session.say(COTTON, "I will send you cotton-free samples tomorrow.", references=found)
    session.say("Is cotton in this shirt?")

    wool = replace(session, cotton, WOOL)

    assert marks(session) == [False, True, True, False]
    assert "Hello" in prompt_text(wool)
    assert "cotton" not in prompt_text(wool).lower()
    session.end()
    later = prompt_text(user.ask("Which samples of shirts can I wear? What am I allergic to?"))
    assert "cotton" not in later.lower()
    assert "wool" in session.read("summary { text }")["summary"]["text"]
    assert session.read("verify { intact }") == {"verify": {"intact": True}}


def test_restoring_brings_the_whole_branch_back_by_every_door(user, session):
    found = [{"name": "Guide", "kind": "document", "locator": "guide.pdf"}]
    first = session.say(COTTON, references=found)
    session.say("My tandem squeaks uphill.")
    before = user.facts()
    replace(session, first, WOOL)

    restore(session, first)

    assert (marks(session), user.facts()) == ([False, False, True], before)
    assert "My tandem squeaks uphill." in user.recall("Does my tandem squeak?")
    prompt = prompt_text(session.prepare("Well?"))
    assert ("guide.pdf" in prompt, "squeaks" in prompt, "wool" in prompt) == (True, True, False)
    history = user.api.node(before[0]["id"], "history { kind }")["history"]
    assert [step["kind"] for step in history] == ["LEARNED", "REPLACED", "RESTORED"]


def test_a_fact_with_another_source_stays(user, session):
    first = session.say(COTTON)
    other = user.say(COTTON)

    replace(session, first)

    [stays] = user.facts(
        "status learnedAt extractedAt { turn { id at } } sources { nodes { turn { replacedAt } } }"
    )
    assert (stays["status"], stays["extractedAt"]["turn"]["id"]) == ("ACTIVE", other["id"])
    assert stays["learnedAt"] == stays["extractedAt"]["turn"]["at"]
    assert [bool(each["turn"]["replacedAt"]) for each in stays["sources"]["nodes"]] == [True, False]
    restore(session, first)
    assert user.facts("extractedAt { turn { id } } sources { totalCount }") == [
        {"extractedAt": {"turn": {"id": first["id"]}}, "sources": {"totalCount": 2}}
    ]


def test_a_fact_that_the_turn_contradicted_comes_back_until_it_is_restored(user, session):
    user.say("I live in Quito.")
    moved = session.say("I moved to Lima.")
    after_the_move = user.statuses()

    new = replace(session, moved)

    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}
    assert "Lives in Quito." in injected(new)
    restore(session, moved)
    assert user.statuses() == after_the_move


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("I live in Cuenca.", [("Lives in Quito.", "CONTRADICTED"), ("Lives in Cuenca.", "ACTIVE")]),
        ("I live in Quito.", [("Lives in Quito.", "ACTIVE")]),
    ],
)
def test_what_was_said_after_the_replaced_turn_still_counts(user, session, later, expected):
    def rows():
        return [(each["text"], each["status"]) for each in user.facts()]

    user.say("I live in Quito.")
    lima = session.say("I live in Lima.")
    user.say(later)
    before = rows()

    replace(session, lima)
    assert rows() == expected
    restore(session, lima)
    assert sorted(rows()) == sorted(before)


def test_a_fact_that_the_replaced_turns_contradicted_twice_comes_back(user, session):
    user.say("I live in Quito.")
    lima = session.say("I live in Lima.")
    user.say("I live in Quito.")
    session.say("I live in Cuenca.")
    before = sorted((each["text"], each["status"]) for each in user.facts())

    replace(session, lima)
    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}
    restore(session, lima)
    assert sorted((each["text"], each["status"]) for each in user.facts()) == before


def test_a_commitment_that_the_turn_closed_is_open_again(user, session):
    session.say("Can I have the invoice?", PROMISE)
    kept = session.say("Any news?", KEPT)
    assert list(user.commitments().values()) == ["DONE"]

    replace(session, kept, "Any news?", "Not yet.")
    assert list(user.commitments().values()) == ["OPEN"]

    restore(session, kept)
    [done] = user.read("commitments { nodes { state closedBy { turn { id } } } }")["commitments"]["nodes"]
    assert done == {"state": "DONE", "closedBy": {"turn": {"id": kept["id"]}}}


def test_a_promise_and_its_keeping_leave_and_return_together(user, session):
    promised = session.say("Can I have the invoice?", PROMISE)
    session.say("Any news?", KEPT)
    before = user.commitments()

    replace(session, promised)
    assert user.commitments() == {}
    restore(session, promised)
    assert user.commitments() == before


@pytest.mark.parametrize("state", ["OPEN", "ABANDONED"])
def test_the_state_that_a_builder_gave_a_commitment_stays(api, user, session, state):
    session.say("Can I have the invoice?", PROMISE)
    kept = session.say("Any news?", KEPT)
    [row] = user.read("commitments { nodes { id } }")["commitments"]["nodes"]
    api.do("commitmentUpdate", "commitment { id }", id=row["id"], input={"state": state})

    replace(session, kept)
    assert list(user.commitments().values()) == [state]
    restore(session, kept)
    assert list(user.commitments().values()) == [state]


def test_a_builders_edit_stays_and_regenerating_does_not_relearn_the_old_text(api, agent, user, session):
    turn = session.say("I live in Quito.")
    api.edit(user.facts()[0], "Lives in Cuenca.")

    replace(session, turn, "I live in Quito.")
    assert (user.statuses(), agent.reviews()) == ({"Lives in Cuenca.": "ACTIVE"}, [])
    restore(session, turn)
    assert (user.statuses(), agent.reviews()) == ({"Lives in Cuenca.": "ACTIVE"}, [])


@pytest.mark.parametrize("action", ["factDelete", "factErase"])
@pytest.mark.parametrize("when", ["before it was replaced", "while it was replaced", "on the other branch"])
def test_restoring_brings_back_nothing_that_a_builder_took_away(api, user, session, action, when):
    turn = session.say(COTTON)
    [original] = user.facts()
    if when == "before it was replaced":
        api.act(action, original)
    replace(session, turn, COTTON if when == "on the other branch" else "Never mind.")
    if when != "before it was replaced":
        api.act(action, original if when == "while it was replaced" else user.facts()[0])

    restore(session, turn)
    session.reprocess()

    assert user.facts() == []
    assert "cotton" not in prompt_text(user.ask("What am I allergic to?"))


def test_a_builder_can_keep_a_fact_whose_turn_was_replaced(api, user, session):
    turn = session.say(COTTON)
    other = replace(session, turn)

    api.act("factRestore", user.facts("id", "deleted: true")[0])
    restore(session, turn)
    restore(session, other)

    assert user.facts("text replacedAt") == [{"text": "Is allergic to cotton.", "replacedAt": None}]


def test_a_conflict_from_a_replaced_turn_leaves_the_review_queue(agent, user, session):
    user.add_fact("Lives in Cuenca.")
    turn = session.say("I live in Quito.")
    waiting = agent.reviews()
    assert len(waiting) == 1

    replace(session, turn)
    assert agent.reviews() == []
    restore(session, turn)
    assert agent.reviews() == waiting


def test_an_extraction_that_is_under_way_when_its_turn_is_replaced_stores_nothing(modelled_user, model):
    user, session, gate = modelled_user, modelled_user.session(), threading.Event()
    allergy = fact("Is allergic to cotton.")
    model.script("extractor", lambda request: gate.wait(60) and allergy)
    turn = session.complete(session.prepare(COTTON))
    eventually(lambda: model.requests["extractor"])

    session.prepare("Never mind.", replaces=turn["id"])
    gate.set()
    session.reprocess()
    assert user.facts() == []

    model.script("extractor", allergy)
    restore(session, turn)
    assert user.statuses() == {"Is allergic to cotton.": "ACTIVE"}


def test_restoring_what_a_model_extracted_takes_no_call(modelled_user, model):
    user, session = modelled_user, modelled_user.session()
    model.script("extractor", fact("Rides a tandem."))
    user.say("I ride a tandem.")
    sold = [
        {"text": "Sold the tandem.", "sentences": [1], "conflicts_with": [1]},
        {"text": "Sold the tandem to Bo.", "sentences": [1]},
    ]
    model.script("extractor", {"facts": sold})
    turn = session.say("I sold the tandem to Bo.")
    before = user.statuses()
    assert before["Rides a tandem."] == "CONTRADICTED"
    replace(session, turn)
    calls = len(model.requests["extractor"])

    restore(session, turn)

    assert (user.statuses(), len(model.requests["extractor"])) == (before, calls)


def test_a_compaction_that_covers_a_replaced_turn_is_written_again(serve, model):
    user = serve(chat=True, extractor=True, transcript_tokens=40).agent().user()
    session = user.session()
    turns = [session.say(f"Question {name} is about a long and winding road.") for name in "ABCDEF"]
    assert "Question C" in session.read("summary { text }")["summary"]["text"]

    new = replace(session, turns[2])
    for _ in range(4):
        last = session.say("Another question about a long and winding road.")

    for prompt in prompt_text(new), prompt_text(last):
        assert "Question B" in prompt
        assert not any(f"Question {name}" in prompt for name in "CDEF")


def test_a_summary_that_is_being_written_when_a_turn_is_restored_starts_over(modelled_user, model):
    session, gate = modelled_user.session(), threading.Event()
    first = session.say("My tandem squeaks.")
    replace(session, first, "My unicycle wobbles.")
    model.script("writer", Reply('{"prose": "The unicycle wobbles."}', gate=gate))
    session.api.do("sessionEnd", "session { id }", id=session.id)
    eventually(lambda: model.requests["writer"])

    session.api.do("turnRestore", "turn { id }", id=first["id"])
    gate.set()
    session.agent.settle()

    assert session.read("summary { text }")["summary"]["text"] == "My tandem squeaks. Noted."


def test_another_conversations_echo_of_a_replaced_fact_is_not_recalled(user, session):
    turn = session.say(COTTON)
    echo, later = (
        "Only linen shirts, as you are allergic to cotton.",
        "Only silk socks, as you are allergic to wool.",
    )
    user.say("Anything for me?", echo)
    assert echo in user.recall("Only linen shirts?")

    replace(session, turn, WOOL, later)

    assert echo not in user.recall("Only linen shirts?")
    assert later in user.recall("Only silk socks?")


def test_a_replaced_lesson_leaves_the_agents_knowledge(agent):
    training = agent.session("TRAINING")
    turn = training.say("We close on Sundays.")

    replace(training, turn, "Returns are free.")

    assert [each["text"] for each in agent.knowledge()] == ["Returns are free."]
    restore(training, turn)
    assert [each["text"] for each in agent.knowledge()] == ["We close on Sundays."]


def test_a_refused_request_replaces_nothing(api, user, session):
    turn, other = session.say(COTTON), user.session()

    assert api.refusal("chat", input=other.input("Hi", replaces=turn["id"]))["field"] == "replaces"
    assert api.refusal("chat", input=session.input("Hi", replaces="turn_0"))["code"] == "NOT_FOUND"
    assert api.refusal("chat", input=session.input(" ", replaces=turn["id"]))["field"] == "message"
    session.end()
    assert api.refusal("chat", input=session.input("Hi", replaces=turn["id"]))["code"] == "CONFLICT"
    assert (marks(session), len(user.facts())) == ([False], 1)


def test_a_repeated_request_replaces_once(session):
    turn = session.say(COTTON)

    ids = {session.chat(WOOL, replaces=turn["id"], idempotencyKey="k")["id"] for _ in "12"}

    assert (len(ids), marks(session)) == (1, [True, False])


def test_an_end_user_can_regenerate_and_go_back_only_in_their_own_sessions(api, agent, user, session):
    turn = session.say(COTTON)
    own, stranger = (api.with_key("END_USER", agent, each) for each in (user, agent.user("bo")))

    own.do("chat", "turn { replacedAt }", input=session.input(COTTON, replaces=turn["id"]))
    assert stranger.refusal("turnRestore", id=turn["id"])["code"] == "NOT_FOUND"
    assert marks(session) == [True, False]
    own.do("turnRestore", "turn { replacedAt }", id=turn["id"])
    assert marks(session) == [False, True]
