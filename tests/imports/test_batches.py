import re

import pytest

from tests.support.api import Agent
from tests.support.model import Reply, data_of

CITIES = {3: "Lima", 27: "Quito"}


def history(turns, reply="Good to know."):
    said = {n: f"Hello again. I live in {city}." for n, city in CITIES.items()}
    return [
        {"role": role, "content": text, "created_at": f"2026-03-{1 + n // 10:02}T10:{n % 10:02}:00Z"}
        for n in range(turns)
        for role, text in (("user", said.get(n, f"What is {n} squared?")), ("assistant", reply))
    ]


def residences(request):
    found = ((s["n"], re.fullmatch(r"I live in (\w+)\.", s["text"])) for s in data_of(request)["sentences"])
    facts = [(n, f"Lives in {city[1]}.") for n, city in found if city]
    return {
        "facts": [{"text": text, "sentences": [n]} for n, said in facts for text in (said, "Owns a yacht.")]
    }


def calls(model):
    return len(model.requests["extractor"]) + len(model.requests["writer"])


def test_a_long_session_takes_the_few_calls_estimated_with_the_same_checks(modelled_user, bring_to, model):
    model.usual["extractor"] = residences

    tally = bring_to(modelled_user, history(30))

    assert calls(model) == tally.model_calls == 4
    facts = modelled_user.facts("text status extractedAt { quote turn { index } }")
    assert sorted((f["text"], f["status"], *f["extractedAt"].values()) for f in facts) == [
        ("Lives in Lima.", "CONTRADICTED", "I live in Lima.", {"index": 4}),
        ("Lives in Quito.", "ACTIVE", "I live in Quito.", {"index": 28}),
    ]
    days = [s["today"] for s in data_of(model.requests["extractor"][0])["sentences"] if "today" in s]
    assert days == ["2026-03-02, Monday"]


def test_long_replies_make_smaller_batches_and_the_estimate_follows(serve, bring_to, model):
    model.usual["extractor"] = residences
    user = serve(extractor=True, import_input_tokens=600).agent().user()

    tally = bring_to(user, history(8, reply="A square is a number times itself. " * 10))

    assert len(model.requests["extractor"]) == 2
    assert calls(model) == tally.model_calls


@pytest.mark.parametrize(
    ("turns", "reply", "batches"),
    [(30, "Good to know.", 2), (8, "A square is a number times itself. " * 300, 2)],
)
def test_reextraction_is_estimated_by_the_batch(serve, bring_to, model, turns, reply, batches):
    before = serve()
    user = before.agent().user()
    bring_to(user, history(turns, reply))
    before.server.stop()
    model.usual["extractor"] = residences
    agent = Agent(serve(extractor=True), user.agent.id)

    estimate = agent.read("reextractionEstimate { modelCalls }")["reextractionEstimate"]["modelCalls"]
    agent.api.do("agentReextract", "agent { id }", agentId=agent.id, maxModelCalls=estimate)
    agent.settle()

    assert len(model.requests["extractor"]) == batches
    assert calls(model) == estimate


def test_a_promise_made_and_kept_in_one_batch_is_closed(modelled_user, bring_to, model):
    said = history(6)
    said[1]["content"], said[9]["content"] = "I will send you the invoice.", "I have sent you the invoice."
    model.script(
        "extractor",
        {
            "commitments": [{"text": "The assistant promised to send the invoice.", "sentences": [2]}],
            "settled": [{"promised_in": 2, "state": "DONE", "sentences": [11]}],
        },
    )

    bring_to(modelled_user, said)

    assert modelled_user.commitments() == {"The assistant promised to send the invoice.": "DONE"}
    assert len(model.requests["extractor"]) == 1


def test_a_batch_too_long_for_the_model_loses_no_turn(modelled_user, bring_to, model):
    def small(request):
        too_long = len(data_of(request)["sentences"]) > 3
        return Reply("This exceeds the context length.", status=400) if too_long else residences(request)

    model.usual["extractor"] = small

    bring_to(modelled_user, history(6))

    assert modelled_user.statuses() == {"Lives in Lima.": "ACTIVE"}
