"""A marker spreads to every kind of text, is taken back, and must be in no later prompt."""

import json
import re

import pytest

from tests.support.api import prompt_text
from tests.support.model import Reply, data_of, fact, tool_call
from tests.support.store import holders_of

MARKER, REWORDED = "zq4817", "secret handshake"
QUESTIONS = (
    "Hello",
    "What is my club card?",
    "Which locker, map and voucher were those?",
    "Who is the manager?",
)


def traces_in(sent):
    squeezed = re.sub(r"\W", "", str(sent).lower())
    return [each for each in (MARKER, REWORDED) if each.replace(" ", "") in squeezed]


def write_in_other_words(request):
    """Writes a summary, trajectory, portrait or digest that shares no word with what it was given."""
    text = f"There is a {REWORDED}." if traces_in(data_of(request)) else "Nothing stands out."
    return dict.fromkeys(("prose", "trajectory", "portrait", "digest"), text)


def extract(request):
    for sentence in data_of(request)["sentences"]:
        if sentence["text"].startswith("My club card"):
            return fact("Their club card is ZQ-4817.", sentence["n"])
        if sentence["text"].startswith("I'll"):
            return {
                "commitments": [
                    {"text": sentence["text"].replace("I'll", "Will"), "sentences": [sentence["n"]]}
                ]
            }
    return {"facts": []}


@pytest.fixture
def user(serve, model):
    model.usual |= {"writer": write_in_other_words, "extractor": extract}
    return serve(chat=True, extractor=True, knowledge_tokens=80, transcript_tokens=60).agent().user()


def plant(user, owner):
    """Returns the fact that has the marker, once a portrait or a digest has been written from it."""
    agent = user.agent
    if owner == "user":
        user.imported("My club card is ZQ-4817.", "Noted.")
        user.api.do("harvestRun", "agent { id }", agentId=agent.id)
        agent.settle()
        return user.facts()[0]
    planted = agent.add_fact("The club card is ZQ-4817.")
    for day in "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday":
        agent.add_fact(f"On {day} the workshop opens at nine and shuts at six.")
    agent.settle()
    return planted


def spread(user):
    """Returns a session that is still running, and has been compacted."""
    for said, reply in (
        ("Does zq 4817 open the locker?", "It does."),
        ("Is there a map?", "The map is filed under Zq4817."),
        ("And a voucher?", "I'll post the voucher for ZQ 48-17 tomorrow."),
    ):
        session = user.session()
        session.say(said, reply)
        session.end()
    running = user.session()
    running.say("Put the locker under zq-4817, please.", "Done.")
    for part in "chain", "saddle", "brakes":
        running.say(f"How often should the {part} be looked at?", f"Have the {part} looked at twice a year.")
    return running


@pytest.mark.parametrize("owner", ["user", "agent"])
@pytest.mark.parametrize("how", ["delete", "edit", "erase"])
def test_nothing_that_was_taken_back_is_in_a_later_prompt(user, model, cypher, owner, how):
    api, planted = user.api, plant(user, owner)
    running = spread(user)
    assert holders_of(cypher, "48") >= {"Commitment", "Message", "Part"}
    assert holders_of(cypher, REWORDED) >= {"SessionSummary", "Portrait" if owner == "user" else "Digest"}
    assert traces_in(prompt_text(user.session("TEST").prepare(QUESTIONS[2]))) == [MARKER, REWORDED]
    user.agent.settle()

    model.requests.clear()
    if how == "edit":
        api.edit(planted, "The club card is on order.")
    else:
        api.act({"delete": "factDelete", "erase": "factErase"}[how], planted)
    prompts = []
    for _ in "at once", "after the rewrites":
        prompts += [prompt_text(user.session("TEST").prepare(each)) for each in QUESTIONS]
        user.agent.settle()
    running.end()
    api.do("harvestRun", "agent { id }", agentId=user.agent.id)
    user.agent.settle()
    prompts += [prompt_text(user.ask(each)) for each in QUESTIONS]
    user.say("My brakes squeal in the rain.")

    assert [each for each in prompts if traces_in(each)] == []
    assert traces_in(model.requests["writer"]) == []
    assert traces_in(model.requests["extractor"]) == []
    assert "Will post the voucher for " in str(model.requests["extractor"])
    assert all("Will post the voucher for " in each for each in prompts)
    if how == "erase":
        texts = cypher("MATCH (n) RETURN [name IN keys(n) WHERE n[name] IS :: STRING | n[name]] AS texts")
        assert traces_in(json.dumps(texts)) == []
    else:
        [promise] = user.read("commitments { nodes { withheldQuotes } }")["commitments"]["nodes"]
        assert promise == {"withheldQuotes": ["ZQ 48-17"]}


def test_the_extractor_can_close_a_commitment_that_it_is_shown_with_words_hidden(user, model):
    api, card = user.api, user.add_fact("Their club card is ZQ-4817.")
    user.say("And a voucher?", "I'll post the voucher for ZQ-4817.")
    api.act("factDelete", card)
    [promise] = user.read("commitments { nodes { id } }")["commitments"]["nodes"]
    api.do("commitmentUpdate", "commitment { id }", id=promise["id"], input={"dueAt": "2999-01-01T00:00:00Z"})
    model.script("extractor", {"closed": [{"commitment": 1, "state": "DONE", "sentences": [1]}]})
    user.say("You posted the voucher, thanks.")

    [known] = data_of(model.requests["extractor"][-1])["known"]
    assert known["text"] == "Will post the voucher for [hidden]."
    assert user.read("commitments { nodes { text state } }")["commitments"]["nodes"] == [
        {"text": "Will post the voucher for ZQ-4817.", "state": "DONE"}
    ]


def test_the_extractor_is_shown_no_detail_that_its_agent_has_since_been_told_never_to_remember(user, model):
    user.add_fact("Their club card is ZQ-4817.")
    user.api.do("agentUpdate", "agent { id }", id=user.agent.id, input={"neverRememberPatterns": [r"ZQ-\d+"]})
    user.say("My brakes squeal in the rain.")

    [known] = data_of(model.requests["extractor"][-1])["known"]
    assert known["text"] == "Their club card is [hidden]."


@pytest.mark.parametrize(
    ("deleted", "arguments", "result", "trace"),
    [
        ("Phone number is 612 345 678.", {"to": "612345678"}, {"ok": True}, "612345678"),
        ("Es celíaca.", {}, {"dieta": "celíaca"}, "dieta"),
        ("Es celíaca.", {"body": json.dumps({"dieta": "sin\ncelíaca"})}, {"ok": True}, "dieta"),
    ],
)
def test_inherited_history_loses_the_tool_steps_that_repeat_a_deleted_fact(
    user, model, deleted, arguments, result, trace
):
    api, planted, history = user.api, user.add_fact(deleted), []

    def send(**message):
        history.append(message)
        tools = [{"type": "function", "function": {"name": "act", "parameters": {"type": "object"}}}]
        request = {"model": user.agent.id, "user": user.external_id, "messages": history, "tools": tools}
        response = api.http.post("/v1/chat/completions", json=request).raise_for_status()
        history.append(response.json()["choices"][0]["message"])
        user.agent.settle()

    for id, given, returned in ("1", {"item": "bell"}, {"left": 3}), ("2", arguments, result):
        model.script("chat", Reply(tool_calls=[tool_call(id, "act", json.dumps(given))]), "Done.")
        send(role="user", content=f"Go ahead with step {id}.")
        send(role="tool", tool_call_id=id, content=json.dumps(returned))
    assert trace in str(model.requests["chat"][-1])
    [session] = user.read("sessions { nodes { id } }")["sessions"]["nodes"]
    api.do("sessionEnd", "session { id }", id=session["id"])
    user.agent.settle()
    api.act("factDelete", planted)
    model.requests.clear()
    send(role="user", content="Any drinks?")

    sent = [each for each in model.requests["chat"][-1]["messages"] if each["role"] != "system"]
    assert [each["role"] for each in sent] == ["user", "assistant", "tool", "assistant", "user"]
    assert sent[-1]["content"].split("\n\n") == ["Go ahead with step 2.", "Any drinks?"]
    assert trace not in str(model.requests)


def test_the_extractor_is_shown_nothing_of_an_inherited_turn_that_repeats_a_deleted_fact(user, model):
    def send(*said):
        messages = [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(said)]
        request = {"model": user.agent.id, "user": user.external_id, "messages": messages}
        user.api.http.post("/v1/chat/completions", json=request).raise_for_status()
        user.agent.settle()

    send("My club card is ZQ-4817.")
    [session] = user.read("sessions { nodes { id } }")["sessions"]["nodes"]
    user.api.do("sessionEnd", "session { id }", id=session["id"])
    user.api.act("factDelete", user.facts()[0])
    user.agent.settle()
    model.requests.clear()
    send("My club card is ZQ-4817.", "Noted.", "My brakes squeal in the rain.")

    [request] = model.requests["extractor"]
    assert [each["text"] for each in data_of(request)["earlier"]] == ["[hidden]", "[hidden]"]
