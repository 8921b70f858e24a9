"""A marker spreads to every kind of text, is taken back, and must be in no later prompt."""

import json
import re

import pytest

from tests.support.api import prompt_text
from tests.support.model import data_of, fact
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

    assert [each for each in prompts if traces_in(each)] == []
    assert traces_in(model.requests["writer"]) == []
    assert all("Will post the voucher for " in each for each in prompts)
    if how == "erase":
        texts = cypher("MATCH (n) RETURN [name IN keys(n) WHERE n[name] IS :: STRING | n[name]] AS texts")
        assert traces_in(json.dumps(texts)) == []
    else:
        [promise] = user.read("commitments { nodes { withheldQuotes } }")["commitments"]["nodes"]
        assert promise == {"withheldQuotes": ["ZQ 48-17"]}
