import json

import pytest

from memory_graph.llm.models import Models, RemoteEmbedder
from memory_graph.settings import Settings
from tests.support.api import injected, prompt_text
from tests.support.model import Reply
from tests.support.seeding import seed_facts

PASTIMES = [
    "chess",
    "pottery",
    "rowing",
    "origami",
    "archery",
    "fencing",
    "karate",
    "sudoku",
    "salsa",
    "bowling",
]


def test_a_relevant_fact_wins_over_newer_irrelevant_ones(serve):
    user = serve(core_tokens=40).agent().user()
    user.imported("I'm allergic to peanuts.", at="2024-01-01T12:00:00Z")
    user.api.do("factUpdate", "fact { id }", id=user.facts()[0]["id"], input={"essential": False})
    for pastime in PASTIMES:
        user.say(f"I love {pastime}.")
    turn = user.ask("Is there anything I should avoid eating, like peanuts?")

    assert injected(turn, "RECALLED", "Fact") == ["Is allergic to peanuts."]
    assert "Loves bowling." in injected(turn, "BLOCK_0")
    assert turn["manifest"]["factCount"] == len(injected(turn, kind="Fact")) < 11


def test_recall_gives_scores_signals_and_messages_and_writes_nothing(user, cypher):
    user.imported("I'm allergic to peanuts.", "Noted.", "Do you stock tents?", "The Ridge tent sleeps two.")
    state = "MATCH (n {agent_id: $id}) RETURN properties(n) AS n ORDER BY n.id"
    before = cypher(state, id=user.agent.id)
    hits = user.recall("peanut allergy", "text score signals { value } item { __typename } messages { text }")

    assert {(hit["item"]["__typename"], hit["text"]) for hit in hits[:2]} == {
        ("Fact", "Is allergic to peanuts."),
        ("Message", "I'm allergic to peanuts."),
    }
    assert [hit["messages"] for hit in hits[:2]] == [[{"text": "I'm allergic to peanuts."}]] * 2
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)
    assert all(sum(s["value"] for s in hit["signals"]) == pytest.approx(hit["score"]) for hit in hits)
    assert cypher(state, id=user.agent.id) == before


def test_recall_is_what_a_turn_would_rank_and_obeys_its_limits(user):
    user.imported(*(f"Does the {name} tent sleep two people?" for name in PASTIMES))
    hits = user.recall("tent for two people")

    assert injected(user.session("TEST").prepare("tent for two people"), "RECALLED") == hits
    assert user.recall("tent for two people", limit=3) == hits[:3]
    assert user.recall("tent for two people", tokenBudget=40) == hits[:2]
    assert user.recall("tent for two people", tokenBudget=0) == []


def test_excerpts_are_dated_and_attributed(user):
    user.imported("Do you stock tents?", "The Ridge tent sleeps two.")

    assert "- [2024-03-10] You said: The Ridge tent sleeps two." in prompt_text(
        user.ask("Which tent sleeps two?")
    )


@pytest.mark.parametrize(
    ("stored", "query"), [("我每周二打羽毛球", "羽毛球"), ("¿Cabe en el camión?", "camion")]
)
def test_keywords_match_across_accents_and_unspaced_scripts(user, stored, query):
    user.imported("Do you stock tents?", "Yes.", stored, "Yes.", "我住在北京", "Yes.")
    best = user.recall(query, "text signals { name }")[0]

    assert best["text"] == stored
    assert any("keyword" in signal["name"] for signal in best["signals"])


def test_odd_and_huge_queries_are_literal_text(agent):
    user = agent.user("shop-eu:2")
    user.imported("Do you have a book on C++ templates?", "Yes.", "Do you have one on C?", "No.")

    assert user.recall('C++ AND (and/or "')[0] == "Do you have a book on C++ templates?"
    assert "Do you have a book on C++ templates?" in user.recall(
        " ".join(f"word{n}" for n in range(1995)) + ". Any book on C++ templates?"
    )


def test_nothing_crosses_between_users_or_agents(api, agent):
    ana, ben, other_ana = agent.user("ana"), agent.user("ben"), api.agent().user("ana")
    ana.say("My landlord is called Zorblax.", "Zorblax, noted.")
    ben.say("My landlord is called Quuxly.", "Quuxly, noted.")

    for user, own, foreign in ((ana, "Zorblax", "Quuxly"), (ben, "Quuxly", "Zorblax")):
        seen = json.dumps(
            [user.ask("Who is the landlord?"), user.recall(f"landlord {foreign}"), user.facts()]
        )
        assert own in seen
        assert foreign not in seen
    assert other_ana.recall("landlord") == other_ana.facts() == []


def test_five_thousand_facts_of_one_user_do_not_starve_another(agent):
    crowded, quiet = agent.user("crowded"), agent.user("quiet")
    seed_facts(crowded, [f"Likes green tea blend number {n}." for n in range(5000)])
    seed_facts(quiet, three := ["Likes green tea.", "Drinks green tea daily.", "Buys green tea online."])

    assert len(crowded.recall("green tea")) == 50
    assert sorted(quiet.recall("green tea")) == sorted(three)


def test_a_bounded_cache_forgets_old_messages_but_no_fact_or_running_transcript(serve):
    api = serve(cache_megabytes=0.5, user_cache_megabytes=0.3)
    agent = api.agent()
    users = [agent.user(name) for name in ("ana", "ben", "cleo")]
    sessions = [user.session() for user in users]
    for user, session in zip(users, sessions, strict=True):
        session.say("I live in Quito.")
        user.imported(*(f"Is item {n} in stock?" for n in range(120)))

    for session in sessions:
        turn = session.prepare("Is item 119 in stock?")
        assert turn["manifest"]["factCount"] == 1
        assert turn["manifest"]["messages"][1] == {"role": "user", "content": "I live in Quito."}
    assert 0 < api.server.services.working_sets.nbytes <= 2**19


def test_any_litellm_model_can_embed(serve, model):
    def vectors(request):
        rows = [[float("tent" in text), float("tent" not in text), 0.1] for text in request["input"]]
        return {
            "object": "list",
            "model": "v",
            "data": [{"index": i, "embedding": row} for i, row in enumerate(rows)],
        }

    class UnderTheDatabasesName(RemoteEmbedder):
        async def embed(self, texts):
            return await self.models.embed("openai/vectors", texts)

    model.usual["vectors"] = vectors
    api = serve(
        embedder=UnderTheDatabasesName("english", Models(Settings(_env_file=None, model_api_base=model.url)))
    )
    user = api.agent().user()
    user.imported("Any tents?", "Plenty.")
    assert user.recall("tent")[0] == "Any tents?"

    model.usual["vectors"] = Reply(status=500)
    session = user.session()
    assert api.refusal("turnPrepare", input=session.input("Hello"))["code"] == "MODEL_FAILED"
    assert session.turns("id") == []


def test_recall_for_a_user_whose_memory_is_at_hand_takes_one_round_trip(user, round_trips_of):
    user.imported("I live in Quito.")
    user.recall("Quito")

    trips, hits = round_trips_of(user.recall, "Where do I live?")

    assert (trips, hits[0]) == (1, "Lives in Quito.")


@pytest.mark.parametrize(("room", "sent"), [(200, 2), (20, 0)])
def test_a_short_answer_is_sent_with_its_question_or_not_at_all(serve, room, sent):
    user = serve(recall_tokens=room, summary_tokens=0, core_tokens=0).agent().user()
    asked = "Before the parcel leaves our warehouse tomorrow, may we share your address with the courier?"
    user.imported({"role": "ASSISTANT", "text": asked}, {"role": "USER", "text": "No."})
    turn = user.ask("Can the courier have my address?")

    assert injected(turn, "RECALLED", "Message") == [asked, "No."][:sent]


def test_a_short_answer_is_withheld_with_its_question(api, user):
    address = user.add_fact("Lives at 12 Zorblax Street.")
    asked = "May we tell the courier that you live at 12 Zorblax Street?"
    user.imported({"role": "ASSISTANT", "text": asked}, {"role": "USER", "text": "No."})
    query = "What may the courier be told?"
    assert user.recall(query)[:2] == [asked, "No."]
    api.act("factDelete", address)

    assert user.recall(query) == injected(user.ask(query), "RECALLED") == []


def test_an_old_value_is_withheld_with_the_newer_one(api, user):
    older, newer = "The launch is on March 3.", "The launch is now on April 20."
    user.imported(older, at="2024-01-10T12:00:00Z")
    user.imported(newer, at="2024-02-10T12:00:00Z")
    query = "When is the launch?"
    assert user.recall(query)[:2] == [newer, older]
    api.act("factDelete", user.add_fact("Is now on April 20."))

    assert user.recall(query) == injected(user.ask(query), "RECALLED") == []
