"""What an erasure masks and lists, and what a deletion hides, of a fact's names, dates and sums."""

from datetime import UTC, datetime

import pytest

from memory_graph.erasure.repeats import mask
from memory_graph.erasure.target import Target
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import MemoryKind
from memory_graph.safety.gist import Gist
from memory_graph.safety.withholding import Sayings, Withdrawn

THEN, NOW = datetime(2026, 1, 1, tzinfo=UTC), datetime(2026, 1, 2, tzinfo=UTC)


def memory(text, kind=MemoryKind.FACT, **fields):
    return Memory.model_construct(
        id=text, text=text, kind=kind, agent_id="agent", owner_id="user", learned_at=THEN, **fields
    )


def target_of(fact, *others):
    facts = [memory(text) for text in (fact, *others)]
    return Target.of(facts[:1], facts, [], [])


def hidden_by_deleting(fact, commitment):
    withdrawn = Withdrawn({fact: memory(fact, deleted_at=NOW, withdrawn_at=NOW)}, NOW)
    promise = memory(commitment, MemoryKind.COMMITMENT)
    return mask(commitment, lambda _: withdrawn.in_commitment(promise, Sayings({}, {}, {})))


@pytest.mark.parametrize(
    ("fact", "text", "masked"),
    [
        ("Lives in New York.", "a new bike for new york", "a new bike for ████████"),
        ("Lives in New York.", "York is far", "████ is far"),
        ("Works at Best Buy.", "I left BEST BUY", "I left ████████"),
        ("Vive en Buenos Aires.", "envíos a buenos aires", "envíos a ████████████"),
        ("Works at Bank of America.", "my bank, bank of america", "my bank, ███████████████"),
        ("Lives at 42 Elm Street.", "the street off elm", "the street off ███"),
        ("Owes John Smith money.", "John rang. Ask Smith.", "████ rang. Ask █████."),
        ("Has a son named John Smith.", "ask john", "ask ████"),
        ("Su marido se llama Julio.", "¿Qué le regalo a Julio en julio?", "¿Qué le regalo a █████ en julio?"),
        ("Está casada con Julio.", "Julio viene", "█████ viene"),
        ("Conoce a Julio García.", "Enviará el regalo a Julio.", "Enviará el regalo a █████."),
        ("Has a daughter named April.", "Will send April a card.", "Will send █████ a card."),
        ("Has daughters, April and May.", "May I ask May?", "May I ask ███?"),
        ("Has a son named Will.", "Will send Will a card.", "Will send ████ a card."),
        ("Has a son named Will.", "Will is six. Will's bike.", "████ is six. ████'s bike."),
        ("Owes Will money.", "Ask Will.", "Ask ████."),
        ("Tiene un hijo llamado Domingo.", "Domingo viene el domingo", "███████ viene el domingo"),
    ],
)
def test_a_name_goes_and_the_words_around_it_stay(fact, text, masked):
    target = target_of(fact)

    assert (mask(text, target.verbatim), mask(text, target.giveaways)) == (masked, masked)
    assert hidden_by_deleting(fact, text) == masked
    assert Gist.of(fact, of_agent=False).is_in(text)


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("Lives in New York.", "Will send the new catalogue. New tyres too."),
        ("Vive en Buenos Aires.", "Buenos días, ¿tienen bombas de aire? Una buena idea."),
        ("Works at Best Buy.", "What's the best bike to buy?\nBest regards. Buy it."),
        ("Reads The Times.", "What time is it? The shop is shut."),
        ("Has a son named Will.", "Will this fit? I will see. Will need a bell."),
        ("Toured with The Beatles.", "The tyres came."),
        ('Often says "What a day".', "What is this?"),
        ("Moves house in April.", "Will ring in April."),
        ("Sees her son Monday.", "Will ring on Monday."),
        ("Sees her son April 5.", "Will ring in April."),
        ("Has a biopsy on 15/03/2027.", "Her lease ends on 15/03/2027."),
        ("Earns 50,000 a year.", "Her car has done 50,000 miles."),
        ("Has a budget of 10000 euros.", "Walks 10,000 steps."),
    ],
)
def test_a_text_that_only_shares_a_word_a_date_or_a_sum_is_untouched(fact, text):
    target = target_of(fact)

    assert (target.giveaways(text), target.may_be_stated_by(text)) == ([], False)
    assert hidden_by_deleting(fact, text) == text


@pytest.mark.parametrize(
    ("fact", "other", "text", "masked"),
    [
        ("Lives alone in rainy New York.", "Works in New York.", "to New York", "to New York"),
        ("Lives in New York.", "Has a new bike.", "to new york", "to ████████"),
        ("Has a son named Will.", "Rides with Will.", "for Will", "for Will"),
        ("Su marido se llama Julio.", "Viaja en julio.", "para Julio", "para █████"),
    ],
)
def test_a_name_stays_only_if_another_fact_has_it_as_a_name(fact, other, text, masked):
    assert mask(text, target_of(fact, other).giveaways) == masked


def test_a_date_goes_with_the_words_that_it_belongs_to_and_a_date_of_birth_goes_alone():
    biopsy, birth = target_of("Has a biopsy on 15/03/2027."), target_of("Was born on 12/03/1985.")

    assert mask("My biopsy on 15/03/2027", biopsy.verbatim) == "My " + "█" * 20
    assert mask("File says 12-03-1985", birth.identifiers.spans) == "File says " + "█" * 10
