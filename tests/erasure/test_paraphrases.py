"""A message that may repeat an erased memory is listed, and no model is sent it again."""

import numpy as np
import pytest

from memory_graph.prompts.candidates import query_for
from tests.support.api import prompt_text
from tests.support.model import Reply, fact

FACT, LATER = "I have type 1 diabetes.", "Is the energy bar bad for my diabetes?"
INNOCENT = "What type of energy bar sells best?"
LOOK_UP = [
    {
        "role": "ASSISTANT",
        "toolCalls": [{"id": "1", "name": "find", "arguments": '{"q": "bars\\ndiabetes"}'}],
    },
    {"role": "TOOL", "toolCallId": "1", "text": '{"tip": "Bars for\\ndiabetics"}'},
]


def erase(user):
    """Erases the user's first fact, and returns the messages that are listed."""
    listed = "fact { erasure { possibleParaphrases { ... on Message { role text mayRepeatErased } } } }"
    erasure = user.api.do("factErase", listed, id=user.facts()[0]["id"])["erasure"]
    user.agent.settle()
    assert all(each["mayRepeatErased"] for each in erasure["possibleParaphrases"])
    return sorted((each["role"], each["text"]) for each in erasure["possibleParaphrases"])


def resend(user, *said):
    messages = [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(said)]
    request = {"model": user.agent.id, "user": user.external_id, "messages": messages}
    user.api.http.post("/v1/chat/completions", json=request).raise_for_status()
    user.agent.settle()


@pytest.mark.parametrize("route", ["live", "imported"])
def test_a_users_later_message_is_listed_and_never_recalled(user, route):
    for said in FACT, LATER, INNOCENT:
        user.say(said) if route == "live" else user.imported(said, "Noted.")

    assert erase(user) == [("USER", LATER)]
    prompt = prompt_text(user.ask("Which energy bar should I buy?"))
    assert ("diabetes" in prompt, INNOCENT in prompt) == (False, True)


def test_a_listed_message_leaves_the_running_transcript_with_the_rest_of_its_turn(user):
    session = user.session()
    session.say(FACT)
    session.say(f"One more thing. {LATER}", "Watch your blood sugar.")
    session.complete(session.prepare("Any others?", tools=[{"type": "function"}]), "Try oats.", steps=LOOK_UP)
    session.say(INNOCENT, "The oat one.")

    assert [role for role, _ in erase(user)] == ["ASSISTANT", "TOOL", "USER"]
    sent = str(session.prepare("And a drink?")["manifest"]["messages"])
    texts = "diabet", "One more thing", "blood sugar", "tool_call", "Any others?", INNOCENT, "The oat one."
    assert [text for text in texts if text in sent] == ["Any others?", INNOCENT, "The oat one."]


def test_a_follow_up_does_not_lean_on_a_listed_message(user):
    user.say(FACT)
    session = user.session()
    session.say(LATER, "Let me see.")
    erase(user)

    async def context(services):
        before = (await services.working_sets.current(user.id)).turn(session.id, 1)
        return query_for("And those?", np.zeros((1, 384)), services.now(), "english", before).context_text

    assert user.api.server.call(context) == "Let me see."


def test_no_summary_extraction_or_replay_is_given_a_listed_message(modelled_user, model):
    user, session = modelled_user, modelled_user.session()
    model.script("extractor", fact("Has type 1 diabetes."))
    user.say(FACT)
    session.say(LATER)
    follow_up = session.say("And the gels?")
    elsewhere = user.ask("Which energy bar was bad?")
    model.script("writer", {"prose": "They asked about a blood sugar condition."})
    session.end()
    assert LATER in prompt_text(elsewhere)
    model.requests.clear()
    erase(user)
    session.reprocess()
    for turn in follow_up, elsewhere:
        user.api.attempt("turnReplay", "reply", turnId=turn["id"])

    assert {name: "diabet" in str(sent) for name, sent in model.requests.items()} == dict.fromkeys(
        ("writer", "extractor", "chat"), False
    )
    assert "blood sugar" not in prompt_text(user.ask("Hello"))


def test_a_tool_loop_cannot_go_on_with_a_listed_message(api, user):
    user.say(FACT)
    turn = user.session().prepare(LATER, tools=[{"type": "function"}])
    erase(user)

    assert "erased" in api.refusal("turnContinue", input={"turnId": turn["id"], "steps": LOOK_UP})["message"]


@pytest.mark.parametrize("key", [None, "another"])
def test_a_failed_turn_with_a_listed_message_is_not_taken_up_again(api, user, model, key):
    user.say(FACT)
    session = user.session()
    first = session.input("Any snacks?", idempotencyKey="first")
    turn = session.prepare("Any snacks?", idempotencyKey="first", tools=[{"type": "function"}])
    api.do("turnContinue", "turn { id }", input={"turnId": turn["id"], "steps": LOOK_UP})
    model.script("chat", Reply("Down.", status=500))
    assert api.refusal("chat", input=first)["code"] == "MODEL_FAILED"
    erase(user)

    assert "erased" in api.refusal("chat", input=first)["message"]
    assert session.chat("Any snacks?", idempotencyKey=key)["id"] != turn["id"]
    assert "diabet" not in str(model.requests["chat"][-1])


@pytest.mark.parametrize("began", ["over /v1", "over /v1, and ended", "over GraphQL"])
def test_a_resent_history_brings_back_no_listed_message(user, model, holders, began):
    if began == "over GraphQL":
        session = user.session()
        for said in FACT, LATER:
            session.say(said)
    else:
        resend(user, FACT)
        resend(user, FACT, "Noted.", LATER)
    if began.endswith("ended"):
        [session] = user.read("sessions { nodes { id } }")["sessions"]["nodes"]
        user.api.do("sessionEnd", "session { id }", id=session["id"])
    erase(user)
    resend(user, FACT, "Noted.", LATER, "Noted.", "Any drinks?")

    assert "diabet" not in str(model.requests["chat"][-1])
    assert holders("type 1") == set()


def test_inherited_history_loses_what_was_deleted_and_keeps_the_rest(api, user, model):
    history = [FACT, "Noted.", LATER, "Noted.", "Do you sell bells?", "Noted."]
    for length in 1, 3, 5:
        resend(user, *history[:length])
    [session] = user.read("sessions { nodes { id } }")["sessions"]["nodes"]
    api.do("sessionEnd", "session { id }", id=session["id"])
    api.act("factDelete", user.facts()[0])
    resend(user, *history, "Any drinks?")

    sent = model.requests["chat"][-1]["messages"]
    assert "diabet" not in str(sent)
    assert {"role": "user", "content": "Do you sell bells?"} in sent


def test_a_reply_in_which_a_released_erasure_withheld_one_sentence_is_withheld_whole(user, cypher, serve):
    session = user.session()
    session.say("Any snacks?", "Mind the sugar. Oats are fine.")
    cypher(
        "MATCH (reply:Message {role: 'ASSISTANT'}), (counter:Counter {owner_id: reply.owner_id}) "
        "SET counter.changes = counter.changes + 1, reply.withheld = [0, 15], reply.changed = counter.changes"
    )

    assert "Oats" not in prompt_text(session.prepare("Which oats?"))
