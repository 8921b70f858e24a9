"""Turns that are extracted from late, on a real server."""

import random
from datetime import timedelta

import pytest

from tests.support.api import Agent, User, injected
from tests.support.model import Reply, data_of, fact
from tests.support.stories import story

ROW = "text status learnedAt lastSeenAt sources { nodes { quote turn { at } } }"
MEMORY = f"""trajectory {{ text }}
  facts(first: 50) {{ nodes {{ {ROW} tags supersededBy {{ learnedAt }} }} }}
  commitments(first: 50) {{ nodes {{ {ROW} state dueAt closedBy {{ quote turn {{ at }} }} }} }}"""
QUOTE = "Can I have a quote?", "I'll send you the quote."
INVOICE = "And the bill?", "I'll send you the invoice."
SENT = "Any news?", "I've just sent it."


def memory_of(user):
    found = user.read(MEMORY)
    rows = [*found["facts"]["nodes"], *found["commitments"]["nodes"]]
    for row in rows:
        row["sources"] = sorted(map(str, row["sources"]["nodes"]))
    return found["trajectory"], sorted(rows, key=lambda row: (row["learnedAt"], row["text"]))


def states(user):
    rows = user.read("commitments { nodes { learnedAt state } }")["commitments"]["nodes"]
    return [row["state"] for row in sorted(rows, key=lambda row: row["learnedAt"])]


def on_day(day, user, *said):
    return user.imported(*said, at=f"2024-03-{day:02}T12:00:00Z")


@pytest.mark.parametrize("seed", [1, 6, 10])
def test_transcripts_give_the_same_memory_in_any_order_of_import(serve, seed):
    agent = serve().agent()
    elsewhere = Agent(serve(), agent.id)
    told = [(at + timedelta(minutes=n), *said) for n, (at, *said) in enumerate(story(seed, 8))]

    def imported(name, turns):
        users = [user := agent.user(name), User(elsewhere, user.id, name)]
        for n, (at, *said) in enumerate(turns):
            users[n % 2].imported(*said, at=at.isoformat())
        return memory_of(user)

    in_order = imported("in order", told)
    assert len(in_order[1]) > 2
    assert imported("backwards", told[::-1]) == in_order
    assert imported("shuffled", random.Random(seed).sample(told, len(told))) == in_order


def test_a_promise_whose_job_is_rerun_after_it_was_kept_is_closed(modelled_user, model):
    def extract(request):
        data = data_of(request)
        if "I'll" in data["sentences"][1]["text"]:
            return {"commitments": [{"text": "The assistant will email the invoice.", "sentences": [2]}]}
        return {
            "closed": [{"commitment": each["n"], "state": "DONE", "sentences": [2]} for each in data["known"]]
        }

    user, model.usual["extractor"] = modelled_user, extract
    model.script("extractor", Reply(status=404))
    user.say("Invoice, please.", "I'll email the invoice.")
    user.say("Any news?", "I have emailed the invoice.")
    user.say("Lovely weather.", "Indeed.")
    user.api.do("jobRerunAll", "agent { id }", agentId=user.agent.id)
    user.agent.settle()

    assert states(user) == ["DONE"]
    assert len(model.requests["extractor"]) == 3 + 2  # The turn about the weather is not read again.


def test_a_model_is_shown_what_held_when_a_late_turn_was_said(modelled_user, model):
    def extract(request):
        data = data_of(request)
        text = data["sentences"][0]["text"].replace("I live", "Lives")
        return fact(text, conflicts_with=[each["n"] for each in data["known"]])

    user, model.usual["extractor"] = modelled_user, extract
    for day, city in ((1, "Lima"), (3, "Cusco"), (2, "Quito")):
        on_day(day, user, f"I live in {city}.")

    assert {row["text"]: row["supersededBy"] for row in user.facts("text supersededBy { text }")} == {
        "Lives in Lima.": {"text": "Lives in Quito."},
        "Lives in Quito.": {"text": "Lives in Cusco."},
        "Lives in Cusco.": None,
    }


def test_a_split_leaves_the_id_with_the_fact_in_force_and_past_turns_as_they_were(api, user):
    on_day(1, user, "I moved to Lima.")
    on_day(3, user, "I live in Lima.")
    [lima], before = user.facts(), user.ask("Hello")
    on_day(2, user, "I live in Quito.")

    active = user.facts("id text sources { totalCount }", "status: [ACTIVE]")
    assert active == [{"id": lima["id"], "text": "Lives in Lima.", "sources": {"totalCount": 1}}]
    assert injected(user.ask("Hello"), kind="Fact") == ["Lives in Lima."]
    assert api.node(before["id"], "manifest { messages } session { verify { intact } }") == {
        "manifest": {"messages": before["manifest"]["messages"]},
        "session": {"verify": {"intact": True}},
    }


def test_an_earlier_wording_takes_nothing_back(user):
    on_day(2, user, "I live in Quito with my wife.")
    on_day(1, user, "I live in Quito.")

    assert user.facts("text revision") == [{"text": "Lives in Quito.", "revision": 2}]
    assert "I live in Quito with my wife." in "".join(user.recall("Who lives with my wife?"))


def test_a_closing_that_proves_ambiguous_is_undone_and_the_promises_around_it_become_one(api, user):
    for day, said in ((2, QUOTE), (3, SENT), (4, QUOTE)):
        on_day(day, user, *said)
    assert states(user) == ["DONE", "OPEN"]
    merged = user.read("commitments { nodes { id } }")["commitments"]["nodes"][1]
    on_day(1, user, *INVOICE)

    assert states(user) == ["OPEN", "OPEN"]
    assert user.ask("Hello")["manifest"]["commitmentCount"] == 2
    assert user.read("commitments(deleted: true) { totalCount }") == {"commitments": {"totalCount": 0}}
    assert api.refusal("commitmentRestore", id=merged["id"])["code"] == "CONFLICT"


@pytest.mark.parametrize("state", ["OPEN", "ABANDONED"])
def test_neither_a_late_turn_nor_reprocessing_undoes_a_builders_state(api, user, state):
    on_day(2, user, *QUOTE)
    kept = on_day(4, user, *SENT)
    [promise] = user.read("commitments { nodes { id } }")["commitments"]["nodes"]
    api.do("commitmentUpdate", "commitment { id }", id=promise["id"], input={"state": state})
    kept.reprocess()
    on_day(3, user, *SENT)
    on_day(1, user, *INVOICE)

    assert api.node(promise["id"], "state") == {"state": state}
