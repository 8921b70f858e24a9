"""The estimate alone, with the default embedder and the entailment model."""

import asyncio

import pytest

from benchmarks.uses import DATA, load_replies
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.entailment.judging import Entailment
from memory_graph.local_models.packing import pack
from memory_graph.model.errors import ModelError
from memory_graph.model.vocabulary import Role
from memory_graph.progress import silent
from memory_graph.traces.use_estimates import METHOD, WITHOUT_ENTAILMENT, estimate_uses
from memory_graph.uses.amounts import gives_another
from memory_graph.uses.exchange import Said, TracedExchange

NUTS, FEE, LOGS = "Is allergic to nuts.", "Fittings cost £45 each.", "Build logs are kept for 30 days."
MEMORIES = [NUTS, FEE, LOGS, "Lives in Leeds.", "Tiene una gata llamada Canela.", "Plays the oboe."]


@pytest.fixture(scope="module")
def estimate():
    embedder = load_local_embedder("multilingual", cache_dir(), silent)

    def run(message, reply, memories=MEMORIES, entailment=None):
        exchange = TracedExchange(reply, memories, [Said(Role.USER, message)])
        findings, method = asyncio.run(
            estimate_uses(exchange, {}, embedder, entailment or Entailment(cache_dir()))
        )
        assert method == (WITHOUT_ENTAILMENT if entailment else METHOD)
        return {memories[each.memory]: (each.relation, reply[slice(*each.span)]) for each in findings}

    return run


@pytest.mark.parametrize(
    ("message", "memory", "relation", "words"),
    [
        ("What shall I bake?", NUTS, "DRAWS_ON", "Here is a nut-free cake."),
        ("How much is a fitting?", FEE, "DRAWS_ON", "Each one is forty-five pounds."),
        ("How much is a fitting?", FEE, "CONTRADICTS", "Each one is £60."),
        ("¿Qué llevo al viaje?", MEMORIES[4], "DRAWS_ON", "No olvides la comida de Canela."),
    ],
)
def test_a_use_is_found_at_its_words(estimate, message, memory, relation, words):
    assert estimate(message, f"Right. {words}") == {memory: (relation, words)}


def test_what_the_user_has_just_said_is_no_use(estimate):
    assert estimate("I'm allergic to nuts. What shall I bake?", "Here is a nut-free cake.") == {}


def test_a_fact_and_a_portrait_that_repeats_it_are_both_found(estimate):
    portrait = "She teaches chemistry. She is allergic to nuts. She keeps bees."

    assert estimate("What shall I bake?", "Here is a nut-free cake.", [*MEMORIES, portrait]).keys() == {
        NUTS,
        portrait,
    }


@pytest.mark.parametrize("reply", ["", "👍", "```\n```", "\x00 \ud83d ٣", "7, " * 5_000], ids=range(5))
def test_a_reply_that_says_nothing_uses_nothing(estimate, reply):
    assert estimate("", reply, [NUTS, "", "…"]) == {}


def test_without_the_entailment_model_uses_are_found_and_the_method_says_so(estimate):
    class Unavailable:
        async def judge_uses(self, premise, memories):
            raise ModelError("It could not be downloaded.")

    words = "Logs are kept for 90 days."
    assert estimate("How long?", words, entailment=Unavailable()) == {LOGS: ("DRAWS_ON", words)}


@pytest.mark.parametrize(
    ("statement", "sentence", "another"),
    [
        (LOGS, "You have sixty days.", True),
        (LOGS, "You have thirty days, and 5 days more on request.", False),
        (LOGS, "They take up 12 gigabytes.", False),
        ("La cesta cuesta 22 euros y pesa 6 kilos.", "Son 28 €.", True),
        ("A seat costs $24.", "Four seats come to $96.", False),
        ("Runs Python 3.9.", "You are on Python 3.11.", True),
        ("Entrega el informe los lunes.", "Lo entregas el miércoles.", True),
        ("Deploys on Tuesdays.", "Review it on Monday, for Tuesday.", False),
    ],
)
def test_another_value_is_told_from_the_same_one_and_from_a_sum(statement, sentence, another):
    assert gives_another(statement, sentence, sentence) == another


@pytest.mark.parametrize(("name", "size"), [("heldout", 210), ("heldout_2", 250)])
def test_a_held_out_set_is_as_large_as_the_manual_says(name, size):
    replies = load_replies(DATA / f"uses_{name}.jsonl")

    assert (len(replies), {each.language for each in replies}) == (size, {"en", "es"})
    assert min(len(each.exchange.memories) for each in replies) >= 15


def test_a_use_deep_in_a_long_reply_is_found_at_its_words(estimate):
    filler = "Weigh everything first, and let the butter soften while the oven warms. " * 14
    words = "Here is a nut-free cake."

    assert estimate("What shall I bake?", f"{filler}{words} {filler}") == {NUTS: ("DRAWS_ON", words)}


def test_hypotheses_share_a_premise_and_do_not_see_each_other():
    [ids], positions, visible, classified = pack([10, 11], [[20, 21], [30]])

    assert positions.tolist() == [0, 1, 2, 3, 0, 4, 5, 6, 0, 4, 5]
    assert [ids[visible[each]].tolist() for each in classified] == [
        [10, 11, 2, 1, 20, 21, 2],
        [10, 11, 2, 1, 30, 2],
    ]
    assert ids[visible[1]].tolist() == [1, 10, 11, 2, 20, 21, 2, 30, 2]
