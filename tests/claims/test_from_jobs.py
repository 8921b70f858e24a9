"""What becomes of the claims that an extractor makes."""

import pytest

from memory_graph.model.errors import EntailmentUnavailable
from tests.support.api import eventually, memory_in
from tests.support.claims import UNSURE, claims_of
from tests.support.model import fact
from tests.support.store import holders_of

SAID, CLAIMED = UNSURE
KEY = "sk-proj-Zx81hQp0Lm4TtYw9Rk27VbNc5Ds3"


@pytest.fixture
def user(modelled_user):
    return modelled_user


def facts(*items):
    return {"facts": [{"text": text, "sentences": [n]} for text, n in items]}


def outcomes(user, turn):
    return [(each["text"], each["outcome"]) for each in claims_of(user.api, turn)]


def test_each_claim_is_kept_held_or_rejected_and_only_the_kept_one_is_sent(user, model):
    wrong = "Has children."
    model.script("extractor", facts(("Plays the cello.", 1), (CLAIMED, 2), (wrong, 3), ("Has a cat.", 9)))
    turn = user.say(f"I play the cello. {SAID} I have no children.")

    claims = claims_of(user.api, turn)
    assert [(c["text"], c["outcome"], c["source"] and c["source"]["quote"]) for c in claims] == [
        ("Plays the cello.", "KEPT", "I play the cello."),
        (CLAIMED, "HELD", SAID),
        (wrong, "REJECTED", "I have no children."),
        ("Has a cat.", "REJECTED", None),
    ]
    assert all(each["reason"] for each in claims)
    assert [each["fact"] for each in claims] == [*user.facts("id text"), None, None, None]
    assert CLAIMED not in memory_in(user.ask("Where do I live?")["manifest"]["messages"])
    assert user.agent.reviews("id kind text reason source { quote }") == [
        {
            "id": claims[1]["id"],
            "kind": "CLAIM",
            "text": CLAIMED,
            "reason": claims[1]["reason"],
            "source": {"quote": SAID},
        }
    ]
    job = user.api.node(turn["id"], "extraction { rejections }")["extraction"]
    assert job["rejections"] == ["UNSUPPORTED", "UNSUPPORTED", "NO_EVIDENCE"]


def test_the_rules_facts_commitments_and_closings_are_kept_claims(api):
    session = api.agent().user().session()
    first = session.say("I live in Quito.", "I'll email you the invoice tomorrow.")
    second = session.say("You emailed the invoice as promised, thanks.")

    asked = "kind outcome extractor fact { text } commitment { state }"
    by_rules = {"outcome": "KEPT", "extractor": "rules", "fact": None, "commitment": {"state": "DONE"}}
    assert claims_of(api, first, asked) + claims_of(api, second, asked) == [
        by_rules | {"kind": "FACT", "fact": {"text": "Lives in Quito."}, "commitment": None},
        by_rules | {"kind": "COMMITMENT"},
        by_rules | {"kind": "CLOSING"},
    ]


@pytest.mark.parametrize(
    ("decision", "outcome", "remembered"),
    [(None, "HELD", []), ("claimAccept", "KEPT", [CLAIMED]), ("claimDismiss", "REJECTED", [])],
)
def test_reprocessing_adds_no_claim_and_undoes_no_decision(user, model, decision, outcome, remembered):
    model.usual["extractor"] = facts(("Plays the cello.", 1), (CLAIMED, 2), (CLAIMED, 2))
    session = user.session()
    turn = session.say(f"I play the cello. {SAID}")
    if decision:
        user.api.do(decision, "claim { id }", id=claims_of(user.api, turn)[1]["id"])
    before = claims_of(user.api, turn)
    session.reprocess()

    assert len(model.requests["extractor"]) == 2
    assert claims_of(user.api, turn) == before
    assert outcomes(user, turn) == [("Plays the cello.", "KEPT"), (CLAIMED, outcome)]
    assert list(user.statuses()) == ["Plays the cello.", *remembered]


def test_another_wording_of_a_dismissed_claim_waits_for_the_builder(user, model):
    reworded = "Finds the bridges of Porto lovely."
    model.script("extractor", fact(CLAIMED), fact(reworded))
    session = user.session()
    turn = session.say(SAID)
    user.api.do("claimDismiss", "claim { id }", id=claims_of(user.api, turn)[0]["id"])
    session.reprocess()

    assert outcomes(user, turn) == [(CLAIMED, "REJECTED"), (reworded, "HELD")]
    assert "turned down" in claims_of(user.api, turn)[1]["reason"]
    assert user.facts() == []


def test_a_held_closing_leaves_the_commitment_open_until_it_is_accepted(user, model):
    promise = "The assistant will email the invoice."
    model.script(
        "extractor",
        {"commitments": [{"text": promise, "sentences": [2]}]},
        {"closed": [{"commitment": 1, "state": "DONE", "sentences": [1]}]},
    )
    user.say("Invoice, please.", "I'll email the invoice.")
    [claim] = claims_of(user.api, user.say("Lovely weather today."))
    assert (claim["kind"], claim["text"], claim["outcome"]) == ("CLOSING", f"Done: {promise}", "HELD")
    assert user.commitments() == {promise: "OPEN"}

    accepted = user.api.do("claimAccept", "claim { commitment { state closedBy { quote } } }", id=claim["id"])
    assert accepted["commitment"] == {"state": "DONE", "closedBy": {"quote": "Lovely weather today."}}


@pytest.mark.parametrize("sentence", [1, 9])
def test_a_secret_is_in_no_claim(user, model, cypher, sentence):
    model.script("extractor", fact(f"Has the API key {KEY}.", sentence))
    [claim] = claims_of(user.api, user.say(f"My API key is {KEY} for now."))

    assert (claim["text"], claim["outcome"]) == ("[hidden]", "REJECTED")
    assert KEY not in str(claim)
    assert "Claim" not in holders_of(cypher, KEY)


def test_a_secret_that_a_manager_has_kept_is_in_the_note_and_not_in_its_claim(api, cypher):
    agent = api.agent()
    [claim] = claims_of(api, agent.session("TRAINING").say(f"Save this key: the shop's API key is {KEY}."))

    assert KEY in claim["fact"]["text"]
    assert (claim["text"], claim["outcome"], claim["source"]) == ("[hidden]", "KEPT", None)
    assert "Claim" not in holders_of(cypher, KEY)


def test_claims_wait_for_as_long_as_the_checker_cannot_be_loaded(user, model, monkeypatch):
    async def unavailable(*_):
        raise EntailmentUnavailable("The entailment model could not be downloaded.")

    def job():
        return user.api.node(turn["id"], "extraction { state attempts error }")["extraction"]

    model.script("extractor", fact("Plays the cello."))
    session = user.session()
    with monkeypatch.context() as patch:
        patch.setattr(user.api.server.services.entailment, "load", unavailable)
        turn = session.complete(session.prepare("I play the cello."))
        eventually(lambda: job()["attempts"] > user.api.server.settings.job_attempts + 1)

        assert job()["state"] in ("RETRYING", "RUNNING")
        assert "could not be downloaded" in job()["error"]
        assert (model.requests["extractor"], user.facts()) == ([], [])
    user.agent.settle()

    assert outcomes(user, turn) == [("Plays the cello.", "KEPT")]
    assert len(model.requests["extractor"]) == 1
