"""Which hits come first."""

from dataclasses import replace

import numpy as np
import pytest

from memory_graph.model.vocabulary import Role
from memory_graph.ranking.ranking import rank
from tests.support.histories import FACTS, MODELS, QUESTIONS, fill


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("language", ["en", "es"])
def test_relevant_fact_beats_newer_irrelevant_ones(new_history, model, language):
    for wanted, question in QUESTIONS[language].items():
        history = new_history(model)
        for id, text in FACTS[language].items():
            history.fact(id, text, days_ago=700 if id == wanted else 0)
        assert history.recalled(question)[0] == wanted


@pytest.mark.parametrize("model", MODELS)
def test_user_with_three_facts_recalls_those_that_match(new_history, model):
    history = new_history(model)
    history.fact("dog", "Has a dog called Bruno.")
    history.fact("walk", "Walks the dog at seven.")
    history.fact("job", "Works as a nurse.")
    assert sorted(history.recalled("Tell me about my dog")) == ["dog", "walk"]


def test_allergy_is_recalled_ahead_of_chatter_about_food(history):
    history.fact("allergy", "Is allergic to peanuts.", days_ago=400)
    for number, dish in enumerate(["pizza", "soup", "a salad", "sushi", "tacos", "curry"]):
        history.message(f"m{number}", f"We had {dish} at the office.")
    assert history.recalled("what should I order for dinner?")[0] == "allergy"


@pytest.mark.parametrize("question", ["Where do I live?", "Where does Ana live?"])
def test_builders_fact_beats_an_equally_relevant_extracted_one(history, question):
    history.message("said", "I moved to Lisbon.", speaker="Ana")
    history.fact("builder", "Lives in Lisbon.", days_ago=900, by_builder=True, confirmed=False)
    history.fact("extracted", "Lives in Lisbon.", days_ago=0, sources=("said",))
    assert [id for id in history.recalled(question) if id != "said"] == ["builder", "extracted"]


def test_confirmed_and_recent_facts_win_among_equals(history):
    history.fact("recent", "Lives in Lisbon.", days_ago=1)
    history.fact("old", "Lives in Lisbon.", days_ago=400)
    history.fact("inferred", "Lives in Lisbon.", days_ago=400, confirmed=False)
    assert history.recalled("Where do I live?") == ["recent", "old", "inferred"]


def test_stray_shared_word_does_not_bury_a_spanish_paraphrase(new_history):
    history = new_history("multilingual")
    history.fact("paraphrase", "Le dan pánico los aviones.")
    history.fact("stray", "Su película favorita es de miedo.")
    assert history.recalled("¿Tengo miedo a volar en vacaciones?")[0] == "paraphrase"


def test_answer_is_found_through_the_question_before_it(history):
    fill(history)
    history.message("asked", "Which instrument do you play?", "s", role=Role.ASSISTANT)
    history.message("answer", "Mostly the oboe, since school.", "s")
    history.message("same words", "Mostly the oboe, since school.")
    assert set(history.recalled("What instrument do I play?")[:2]) == {"asked", "answer"}


def test_fact_is_a_key_to_its_source_message(history):
    history.message("source", "Can't touch them, my throat closes up.")
    history.message("same words", "Can't touch them, my throat closes up.")
    history.fact("allergy", "Is allergic to peanuts.", sources=("source",))
    hits = history.hits("peanut allergy")
    assert [hit.item_id for hit in hits] == ["allergy", "source", "same words"]


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("What did I order on 9 May 2025?", "may"),
        ("¿Qué pedí el 9 de mayo?", "may"),
        ("What did we talk about yesterday?", "yesterday"),
        ("¿De qué hablamos el año pasado?", "last year"),
    ],
)
def test_named_date_picks_what_was_said_then(history, question, wanted):
    for id, days_ago in {"may": 40, "yesterday": 1, "last year": 300}.items():
        history.message(id, "I ordered a lamp.", days_ago=days_ago)
    assert history.recalled(question)[0] == wanted


@pytest.mark.parametrize(
    ("model", "language", "before", "follow_up"),
    [
        ("english", "en", "One of my dogs needs a new collar.", "and the other one?"),
        ("multilingual", "es", "Uno de mis perros necesita collar.", "¿y el otro?"),
    ],
)
def test_short_follow_up_leans_on_the_turns_before(new_history, model, language, before, follow_up):
    history = fill(new_history(model), language)
    assert "dog" not in history.recalled(follow_up)
    assert history.recalled(follow_up, after=before)[0] == "dog"


@pytest.mark.parametrize("text", ["Where do I live?", "ok thanks"])
def test_other_messages_ignore_the_turns_before(history, text):
    assert fill(history).hits(text, after="My dog needs a collar.") == history.hits(text)


def test_second_hop_follows_a_name_from_the_best_match(history):
    fill(history)
    history.message("match", "We adopted a puppy and named him Waffles.")
    history.message("other name", "Pickles chewed through the sofa.")
    history.message("same name", "Waffles chewed through the sofa.")
    hops = {hit.item_id: hit.signals.get("second_hop", 0) for hit in history.hits("Tell me about my puppy")}
    assert hops["same name"] > hops["other name"]


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ("Which tent do I have for camping?", "own"),
        ("Which tent did you recommend for camping?", "advice"),
        ("¿Qué tienda de campaña me recomendaste?", "advice"),
    ],
)
def test_long_answer_gives_two_passages_and_wins_only_when_asked_about(new_history, question, first):
    history = fill(new_history("multilingual"))
    history.message("own", "I have an old canvas tent for camping.")
    advice = " ".join(f"For camping trip {n}, I recommend the Ridge tent." for n in range(60))
    history.message("advice", advice, role=Role.ASSISTANT)
    recalled = history.recalled(question)
    assert recalled[0] == first
    assert recalled.count("advice") <= 2


def test_statement_beats_a_question_with_the_same_words(history):
    history.message("told", "The parcel went to Leeds. Is that all right?")
    history.message("asked", "The parcel went to Leeds? That is all right.")
    assert history.recalled("Where did my parcel go?") == ["told", "asked"]


def test_shared_everyday_verb_does_not_bury_a_paraphrase(history):
    history.message("paraphrase", "My wages are paid on the 25th.")
    history.message("stray", "The engineer can come on Friday.")
    assert history.recalled("When does my salary come?")[0] == "paraphrase"


def test_restriction_counts_only_in_the_topic_that_it_restricts(history):
    history.fact("allergy", "The user's daughter is allergic to sesame.")
    [food], [family] = history.hits("What should I cook?"), history.hits("What should I buy my daughter?")
    assert food.signals["topic"] > 3 * family.signals["topic"]


def test_answer_in_a_long_history_reaches_the_shortlist_through_its_question(history):
    chatter = history.message("chatter", "I listened to some music on the bus.")
    for number in range(150):
        history.index.put_messages([replace(chatter, id=f"c{number}", session_id=f"c{number}")])
    hum = history.message("hum", "I hummed all day.")
    for number in range(500):
        history.index.put_messages([replace(hum, id=f"h{number}", session_id=f"h{number}")])
    history.message("asked", "Which instrument do you play?", "s", role=Role.ASSISTANT)
    history.message("answer", "The same as Grandad.", "s")
    assert "answer" in history.recalled("What instrument do I play?")[:2]


def test_long_message_is_recalled_by_its_matching_passage(history):
    text = "The weather has been grey all week. " * 30 + "My passport expires in October."
    history.message("long", text)
    start, end = history.hits("When does my passport expire?")[0].span
    assert text[start:end].endswith("My passport expires in October.")
    assert end - start <= 480


def test_running_session_is_neither_ranked_nor_felt(history):
    fill(history).fact("battery", "Has a laptop with a bad battery.", sources=("laptop", "now"))
    question = "What did Ana say about the laptop battery yesterday?"
    before = history.hits(question)
    now = history.message(
        "now", "The laptop battery, the laptop battery!", "running", days_ago=1, speaker="Ana"
    )
    history.index.put_messages([now])  # As when its record changes, which leaves a dead row.
    assert history.hits(question, without_session="running") == before
    assert history.hits(question)[0].item_id in ("now", "battery")


def test_signals_are_the_parts_of_the_score(history):
    hits = fill(history).hits("When will my dog's refund arrive?")
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert {hit.item_id for hit in hits if hit.span is None} == set(FACTS["en"])
    for hit in hits:
        assert sum(hit.signals.values()) == pytest.approx(hit.score)
        assert 0 not in hit.signals.values()


@pytest.mark.parametrize(
    "noise",
    ['C++ AND (and/or "', "\0 <|endoftext|> \ud83d", "on 31 February 2024? 99/99/2024", "word{} " * 2000],
    ids=["operators", "broken characters", "no such day", "2,000 words"],
)
def test_odd_query_still_finds_its_keywords(history, noise):
    text = noise.format(*range(2000)) + ". The refund for the kettle."
    assert fill(history).recalled(text)[0] == "refund"


def test_model_of_another_size_whose_cosines_run_high_ranks_alike(history):
    embed = history.embed

    def other_model(texts):
        vectors = embed(texts)
        return np.hstack([vectors * 0.5, np.full((len(vectors), 3), 0.5, np.float32)])

    history.embed, history.model = other_model, "other"
    fill(history)
    assert {id: history.recalled(text)[0] for id, text in QUESTIONS["en"].items()} == {
        id: id for id in QUESTIONS["en"]
    }


def test_empty_index_recalls_nothing(history):
    assert list(rank(history.index, history.query("Where do I live?"))) == []
