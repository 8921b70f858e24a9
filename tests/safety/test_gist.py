from datetime import UTC, datetime

import pytest

from memory_graph.model.derived import Basis
from memory_graph.safety.gist import Gist
from memory_graph.safety.policy import Policy
from memory_graph.safety.screen import MOST_REMEMBERED, Screen
from memory_graph.safety.withholding import Sayings, Withdrawn
from memory_graph.text.terms import content_terms


@pytest.mark.parametrize(
    ("fact", "suspect", "innocent"),
    [
        ("Has type 1 diabetes.", "Is the bar bad for my diabetes?", "What type of tyre is this?"),
        ("Has type 1 diabetes.", "As a diabetic, can I?", "I'll take 1 of those."),
        ("Is pregnant.", "Is it safe in pregnancy?", "Is it safe?"),
        ("Is allergic to wool.", "Mind my allergy.", "Is it cotton?"),
        ("Lives in Quito.", "do you ship to quito", "It's quite a long way."),
        ("Works as a nurse.", "Do nurses get a discount?", "Does the bell work?"),
        ("Likes sailing.", "We sail on Sunday.", "I like this one."),
        ("Tiene diabetes tipo 1.", "¿Es malo para mi diabetes?", "¿Qué tipo de rueda es?"),
        ("Has surgery on 2024-03-09.", "After the surgery.", "Is the 2024 model in?"),
    ],
)
def test_an_uncommon_word_gives_a_fact_away_and_an_everyday_one_does_not(fact, suspect, innocent):
    gist = Gist.of(fact, of_agent=False)

    assert (gist.is_in(suspect), gist.is_in(innocent, prompted=True)) == (True, False)


def test_a_fact_in_everyday_words_needs_two_of_them_except_in_a_reply_that_it_prompted():
    gist = Gist.of("Lost their job.", of_agent=False)

    assert (gist.is_in("Since I lost that job I walk."), gist.is_in("I lost my gloves.")) == (True, False)
    assert gist.is_in("Good luck with the job hunt.", prompted=True)


def test_a_word_that_another_fact_has_is_no_clue():
    gist = Gist.of("Is allergic to wool.", of_agent=False, elsewhere=content_terms("Is allergic to peanuts."))

    assert (gist.is_in("Any wool in it?"), gist.is_in("I'm allergic to peanuts.")) == (True, False)


def test_asking_about_a_policys_subject_does_not_repeat_it():
    gist = Gist.of("Refunds go through the zorblatt desk.", of_agent=True)

    assert (gist.is_in("Who is zorblatt?"), gist.is_in("Can I have a refund?")) == (True, False)


def test_a_screen_remembers_only_so_many_verdicts():
    now = datetime.now(UTC)
    screen = Screen(Policy(), Withdrawn({}, now), Withdrawn({}, now), Sayings({}, {}, {}), UTC)
    for number in range(MOST_REMEMBERED + 10):
        screen.outdates(f"Summary {number}", Basis((), now, 0))

    assert 0 < len(screen) <= MOST_REMEMBERED
