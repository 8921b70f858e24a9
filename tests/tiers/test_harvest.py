import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from memory_graph.runtime.schedule import keep_schedule
from tests.support.api import eventually, injected, prompt_text
from tests.support.model import Reply, data_of, fact, write_anything

PORTRAIT = "id text status version harvestCount sourceCount tags firstCreatedAt withheld"
KEY = "sk-proj-" + "Zx9Qw7Er5Ty3Ui1Op8As6Df4Gh2Jk0Lm" + "Nb7Vc5Xz3"


def harvest(user):
    user.api.do("harvestRun", "agent { id }", agentId=user.agent.id)
    user.agent.settle()
    return portraits(user)


def portraits(user, selection=PORTRAIT):
    return user.read(f"portraits {{ nodes {{ {selection} }} }}")["portraits"]["nodes"]


def unmark_allergy(user):
    """Lets the user's first fact age like any other."""
    user.api.do("factUpdate", "fact { id }", id=user.facts()[0]["id"], input={"essential": False})


def ago(clock, days):
    return (clock() - timedelta(days)).isoformat()


def derived(user):
    """Every derived text that is in use."""
    summaries = user.read(
        "sessions { nodes { summary { prose facts keyEvents { summary outcome } } } } trajectory { text }"
    )
    return json.dumps([summaries, portraits(user, "text tags")[:1]], ensure_ascii=False)


@pytest.fixture(params=["rules", "model"])
def either(request, serve, model):
    """A user of each engine. The model copies the first sentence that it is shown as a fact."""
    by_model = request.param == "model"

    def extract(sent):
        data = data_of(sent)
        said = data["sentences"][0]["text"]
        rivals = [known["n"] for known in data["known"] if "budget" in known["text"] and "budget" in said]
        return {"facts": []} if said.endswith("?") else fact(said, conflicts_with=rivals)

    model.usual["extractor"] = extract
    return serve(chat=True, extractor=by_model).agent().user()


def test_rows_age_by_when_they_were_said_and_some_never_do(api, user, clock):
    user.imported("I live in Quito.", "I'll send you the map tomorrow.", at=ago(clock, 400))
    user.imported("I love jazz.", "Noted.", "I love chess.", at=ago(clock, 400))
    user.imported("I cycle to work.", at=ago(clock, 91))
    user.imported("I'm vegan.", at=ago(clock, 89))
    facts = {each["text"]: each for each in user.facts()}
    api.edit(facts["Loves jazz."], "Loves bebop.")
    api.do("factUpdate", "fact { id }", id=facts["Loves chess."]["id"], input={"expiresAt": ago(clock, 1)})
    [portrait] = harvest(user)

    assert user.statuses() == {
        "Lives in Quito.": "ARCHIVED",
        "Loves bebop.": "ACTIVE",
        "Loves chess.": "STALE",
        "Cycles to work.": "STALE",
        "Is vegan.": "ACTIVE",
    }
    assert user.read("commitments { nodes { status } }")["commitments"]["nodes"] == [{"status": "ACTIVE"}]
    assert (portrait["text"], portrait["tags"]) == ("Lives in Quito.", ["home"])
    turn = user.ask("Do I cycle to work?")
    assert injected(turn, "BLOCK_0")[0] == portrait["text"]
    assert injected(turn, "RECALLED", "Fact") == ["Cycles to work."]

    user.say("I cycle to work.")
    assert user.statuses()["Cycles to work."] == "ACTIVE"


def test_each_harvest_with_something_new_is_a_version_and_one_without_is_not(either, clock, cypher):
    user = either
    assert harvest(user) == []
    user.imported("I live in Quito.", at=ago(clock, 400))
    [first] = harvest(user)
    assert harvest(user) == [first]
    user.imported("I cycle to work.", at=ago(clock, 300))
    second, superseded = harvest(user)

    assert superseded == {**first, "status": "SUPERSEDED"}
    assert (second["status"], second["version"], second["harvestCount"], second["sourceCount"]) == (
        "ACTIVE",
        2,
        2,
        2,
    )
    assert second["firstCreatedAt"] == first["firstCreatedAt"]
    assert ("Quito" in second["text"], "to work" in second["text"]) == (True, True)
    assert cypher(
        """MATCH (:User)-[:REMEMBERS]->(p:Portrait {status: 'ACTIVE'})-[:SUPERSEDES]->(old:Portrait)
           RETURN old.id AS old, COUNT { (p)-[:HARVESTED_FROM]->(:Fact {status: 'ARCHIVED'}) } AS rows"""
    ) == [{"old": first["id"], "rows": 2}]


def test_one_query_crosses_from_a_portrait_to_the_words_and_the_turns_and_back(user, clock):
    user.imported("I live in Quito.", at=ago(clock, 400))
    [portrait] = harvest(user)
    turn = user.say("Hello")

    assert portraits(
        user,
        """sources { nodes { text extractedAt { quote } portraits { nodes { id } } } }
           injections { nodes { layer turn { id } } }""",
    ) == [
        {
            "sources": {
                "nodes": [
                    {
                        "text": "Lives in Quito.",
                        "extractedAt": {"quote": "I live in Quito"},
                        "portraits": {"nodes": [{"id": portrait["id"]}]},
                    }
                ]
            },
            "injections": {"nodes": [{"layer": "BLOCK_0", "turn": {"id": turn["id"]}}]},
        }
    ]


def test_derived_text_stays_spanish(either, clock, model):
    either.imported("No tomo lactosa", "Entendido, te ofreceré opciones sin lactosa.", at=ago(clock, 400))
    [portrait] = harvest(either)

    assert portrait["text"] == "No toma lactosa."
    assert [word for word in ("User", "Assistant", "At first", "Since") if word in derived(either)] == []
    assert {data_of(request)["language"] for request in model.requests["writer"]} <= {"Spanish"}


@pytest.mark.parametrize("how", ["delete", "edit", "expire"])
def test_a_marker_that_was_injected_summarised_and_harvested_is_gone_once_taken_back(either, clock, how):
    user, api = either, either.api
    user.imported("I'm allergic to zorblax.", "No zorblax, then.", "I live in Quito.", at=ago(clock, 400))
    unmark_allergy(user)
    harvest(user)
    session = user.session()
    turn = session.say("Which jumper suits me?", "The fleece jumper, since it has no zorblax.")
    session.end()
    kinds = {
        each["item"]["__typename"] for each in turn["manifest"]["injections"] if "zorblax" in each["text"]
    }
    by_model = user.read("trajectory { provenance }")["trajectory"]["provenance"] != "RULE_EXTRACTED"
    assert ({"Portrait", "SessionSummary"} <= kinds, "Trajectory" in kinds) == (True, by_model)

    marked = user.facts()[0]
    if how == "delete":
        api.act("factDelete", marked)
    elif how == "edit":
        api.edit(marked, "Is allergic to wool.")
    else:
        api.do(
            "factUpdate",
            "fact { id }",
            id=marked["id"],
            input={"expiresAt": (clock() + timedelta(hours=1)).isoformat()},
        )
        clock.advance(hours=2)
    at_once = user.session("TEST").prepare("What am I allergic to? Which jumper?")
    user.agent.settle()
    rebuilt = user.session("TEST").prepare("What am I allergic to? Which jumper?")

    assert "zorblax" not in prompt_text(at_once) + prompt_text(rebuilt) + derived(user)
    assert injected(rebuilt, kind="Portrait") == ["Lives in Quito."]
    assert len(injected(rebuilt, "SESSION_SUMMARY")) == 2
    assert [(p["version"], p["harvestCount"], p["sourceCount"]) for p in portraits(user)] == [
        (2, 1, 1),
        (1, 1, 2),
    ]
    assert "zorblax" in prompt_text(api.node(turn["id"], "manifest { messages }"))


def test_derived_text_stays_withheld_for_as_long_as_it_cannot_be_rebuilt(modelled_user, model, clock):
    user = modelled_user
    model.script("extractor", fact("Is allergic to zorblax."), fact("Lives in Quito."))
    user.imported("I'm allergic to zorblax.", "Noted.", "I live in Quito.", at=ago(clock, 400))
    unmark_allergy(user)
    harvest(user)
    model.usual["writer"] = Reply(status=400)
    user.api.act("factDelete", user.facts()[0])
    user.agent.settle()
    turn = user.ask("Hello")

    assert injected(turn) == []
    assert portraits(user, "withheld") == [{"withheld": True}]
    exclusions = user.api.node(turn["id"], "manifest { exclusions { reason item { __typename } } }")[
        "manifest"
    ]["exclusions"]
    assert {(e["item"]["__typename"], e["reason"]) for e in exclusions} == {
        (kind, "WITHHELD") for kind in ("Portrait", "Trajectory", "SessionSummary")
    }


def test_a_deletion_during_the_model_call_makes_the_harvest_start_over(modelled_user, model, clock):
    user, gate = modelled_user, threading.Event()
    model.script("extractor", fact("Is allergic to zorblax."), fact("Lives in Quito."))
    user.imported("I'm allergic to zorblax.", "Noted.", "I live in Quito.", at=ago(clock, 400))
    unmark_allergy(user)
    calls = len(model.requests["writer"])
    model.script("writer", lambda request: Reply(json.dumps(write_anything(request)), gate=gate))
    user.api.do("harvestRun", "agent { id }", agentId=user.agent.id)
    eventually(lambda: len(model.requests["writer"]) > calls)
    user.api.act("factDelete", user.facts()[0])
    gate.set()
    user.agent.settle()

    assert portraits(user, "text version") == [{"text": "Lives in Quito.", "version": 1}]


def test_only_the_latest_budget_survives_in_summaries_and_portraits(either, clock):
    for days, amount in ((400, 200), (300, 350), (200, 500)):
        either.imported(
            f"My budget is {amount} euros.", f"The Comet is the best for {amount}.", at=ago(clock, days)
        )
        harvest(either)
    prompt = prompt_text(either.ask("What is my budget?"))

    assert "500" in portraits(either)[0]["text"]
    assert [amount for amount in ("200", "350") if amount in prompt + derived(either)] == []
    assert list(either.statuses().values()) == ["CONTRADICTED", "CONTRADICTED", "ARCHIVED"]


def test_a_secret_or_forbidden_detail_is_in_no_summary_or_portrait(either, model, clock):
    user = either
    user.api.do("agentUpdate", "agent { id }", id=user.agent.id, input={"neverRemember": ["EMAIL"]})
    model.usual["writer"] = lambda r: {
        name: f"{text} Uses {KEY}." for name, text in write_anything(r).items()
    }
    user.imported(
        "I live in Quito.",
        "Noted.",
        f"Why does the API key {KEY} fail for ana@example.com?",
        f"{KEY} expired.",
        at=ago(clock, 400),
    )
    harvest(user)
    seen = (
        derived(user) + prompt_text(user.ask("Why did my API key fail?")) + str(model.requests["writer"][:1])
    )

    assert "Quito" in seen
    assert KEY not in seen
    assert "ana@example.com" not in seen


def test_a_summary_that_repeats_a_changed_policy_is_withheld_and_rewritten(api, agent, user):
    policy = agent.add_fact("Returns are accepted for 30 days.")
    session = user.session()
    session.say("How long do I have to return the helmet?", "You have 30 days.")
    session.end()
    api.edit(policy, "Returns are accepted for 14 days.")

    assert injected(user.ask("Hello"), "SESSION_SUMMARY") == []
    agent.settle()
    assert injected(user.ask("Hello"), "SESSION_SUMMARY") == [
        "User: How long do I have to return the helmet?"
    ]


def test_two_schedulers_make_one_portrait(serve, clock):
    one, other = serve(), serve()
    user = one.agent().user()
    user.imported("I live in Quito.", at=ago(clock, 400))
    clock.advance(days=30)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda api: api.server.call(keep_schedule), [one, other] * 3))
    user.agent.settle()

    assert portraits(user, "version") == [{"version": 1}]
    kinds = [job["kind"] for job in user.agent.read("jobs { nodes { kind } }")["jobs"]["nodes"]]
    assert (kinds.count("AGENT_HARVEST"), kinds.count("HARVEST")) == (1, 1)


def test_an_unmarked_allergy_from_the_first_week_is_archived_and_still_recalled_a_year_on(either, clock):
    user, statuses = either, {}
    user.say("I'm allergic to peanuts.")
    unmark_allergy(user)
    for week in range(1, 53):
        clock.advance(days=7, minutes=1)
        user.api.server.call(keep_schedule)
        user.agent.settle()
        statuses.setdefault(user.statuses()["Is allergic to peanuts."], week)
        if week % 6 == 0:
            user.say(f"I love brand{week}.")
    turn = user.ask("What should I order for dinner?")

    assert statuses == {"ACTIVE": 1, "STALE": 13, "ARCHIVED": 27}
    [latest, *earlier] = portraits(user, "text sources { nodes { text } }")
    assert {"text": "Is allergic to peanuts."} in latest["sources"]["nodes"]
    assert len(earlier) == 4
    assert injected(turn, "RECALLED", "Fact") == ["Is allergic to peanuts."]
    assert injected(turn, kind="Portrait") == [latest["text"]]
