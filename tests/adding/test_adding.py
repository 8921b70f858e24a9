import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.adding import ADDED, add, addition
from tests.support.api import prompt_text
from tests.support.model import Reply


def test_a_backend_adds_messages_and_gets_sourced_and_traced_facts(api, agent, user):
    said = "I live in Quito.", "I'll send you the map tomorrow.", "I have a cat."
    added = add(user, *said, api=api.with_key("RUNTIME", agent), metadata={"app": "maps"})

    assert [(each["text"], each["metadata"]) for each in added["facts"]] == [
        ("Lives in Quito.", {"app": "maps"}),
        ("Has a cat.", {"app": "maps"}),
    ]
    assert len(added["commitments"]) == 1
    turn = user.ask("Any trails near me?")
    trace = "extractedAt { quote turn { channel claims { outcome } } } injections { nodes { turn { id } } }"
    assert api.node(added["facts"][1]["id"], trace) == {
        "extractedAt": {"quote": "I have a cat", "turn": {"channel": "ADD", "claims": [{"outcome": "KEPT"}]}},
        "injections": {"nodes": [{"turn": {"id": turn["id"]}}]},
    }
    agent.settle()
    assert api.node(added["session"]["id"], "verify { intact } summary { id }") == {
        "verify": {"intact": True},
        "summary": None,
    }


def test_without_wait_it_answers_at_once_and_learns_later(agent, user):
    assert (
        add(user, {"role": "USER", "text": "I live in Quito.", "at": "2024-03-10T12:00:00Z"}, wait=False)[
            "facts"
        ]
        == []
    )
    agent.settle()
    [fact] = user.facts("text learnedAt")
    assert (fact["text"], fact["learnedAt"][:10]) == ("Lives in Quito.", "2024-03-10")


def test_a_key_stores_it_once_however_the_copies_arrive(api, user):
    once = {"idempotencyKey": "k", "metadata": {"a": 1, "b": 2}}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: add(user, "I live in Quito.", **once), range(4)))

    assert answers == [answers[0]] * 4
    assert (user.read("sessionCount"), user.facts()[0]["sources"]) == ({"sessionCount": 1}, {"totalCount": 1})
    for other in (
        addition(user, "I have a cat.", **once),
        addition(user, "I live in Quito.", idempotencyKey="k"),
    ):
        error = api.refusal("memoryAdd", input=other)
        assert (error["code"], error["field"]) == ("CONFLICT", "idempotencyKey")
    assert user.imported("Hello", externalId="k").id != answers[0]["session"]["id"]


def test_a_failed_extraction_says_so_and_the_messages_stay(modelled_user, model):
    api, request = modelled_user.api, addition(modelled_user, "I live in Quito.")
    model.usual["extractor"] = Reply(status=400)
    payload = api.attempt("memoryAdd", ADDED, input=request)

    [error] = payload["userErrors"]
    assert (error["code"], payload["facts"]) == ("MODEL_FAILED", [])
    assert "The messages are stored." in error["message"]
    stored = api.node(payload["session"]["id"], "turn(index: 1) { userMessage { text } }")
    assert stored == {"turn": {"userMessage": {"text": "I live in Quito."}}}


def test_a_wait_that_runs_out_says_so_and_extraction_goes_on(serve, model):
    api = serve(extractor=True, add_wait_seconds=0.01, job_retry_seconds=3600)
    user = api.agent().user()
    model.usual["extractor"] = Reply(status=500)
    payload = api.attempt("memoryAdd", ADDED, input=addition(user, "I live in Quito."))

    assert [error["code"] for error in payload["userErrors"]] == ["TIMED_OUT"]
    assert api.node(payload["session"]["id"], "turnCount") == {"turnCount": 1}
    assert user.agent.read("pendingJobCount")["pendingJobCount"] > 0


@pytest.mark.parametrize(
    ("wrong", "code", "field"),
    [
        ({"messages": []}, "INVALID", "messages"),
        (
            {"messages": [{"role": "USER", "text": "Hi"}, {"role": "USER", "text": " "}]},
            "INVALID",
            "messages.1.text",
        ),
        ({"metadata": ["a"]}, "INVALID", "metadata"),
        ({"metadata": {"a": "x" * 8000}}, "TOO_LARGE", "metadata"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_stored(api, user, wrong, code, field):
    error = api.refusal("memoryAdd", input=addition(user, "I live in Quito.") | wrong)

    assert (error["code"], error["field"], user.read("sessionCount")) == (code, field, {"sessionCount": 0})


def test_metadata_reaches_no_model(modelled_user, model):
    add(modelled_user, "I live in Quito.", metadata={"zorblax": "zorblax"})
    fact = modelled_user.add_fact("Has a cat.", metadata={"zorblax": "\ud83d"})
    session = modelled_user.session()
    prompt = prompt_text(session.chat("Where do I live, and what is my pet?"))
    session.end()

    assert "Has a cat." in prompt
    assert "zorblax" not in str(model.requests)
    assert modelled_user.api.node(fact["id"], "metadata") == {"metadata": {"zorblax": "\ufffd"}}


def test_erasing_a_fact_takes_its_words_out_of_all_metadata(api, user, cypher):
    [fact] = add(user, "I have a ferret.", metadata={"about": ["ferret"], "app": "pets"})["facts"]
    other = user.add_fact("Likes tea.", metadata={"seen with": "Has a ferret."})
    api.do("factErase", "fact { id }", id=fact["id"])

    stored = cypher(
        "MATCH (n) WHERE n.metadata_json IS NOT NULL OR n.metadata_jsons IS NOT NULL "
        "RETURN n.metadata_json, n.metadata_jsons"
    )
    assert "pets" in json.dumps(stored)
    assert "ferret" not in json.dumps(stored)
    assert api.node(fact["id"], "metadata") == {"metadata": None}
    assert list(api.node(other["id"], "metadata")["metadata"]) == ["seen with"]
