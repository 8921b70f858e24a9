from datetime import UTC, datetime

import pytest

from memory_graph.rules.lessons import lessons_in

NOW = datetime(2024, 3, 10, 12, tzinfo=UTC)
CORRECTIONS = [
    ("Fittings cost 45 euros", "sorry, I meant 55", "Fittings cost 55 euros."),
    (
        "Fittings cost €45 and take 30 minutes",
        "make that 40 minutes",
        "Fittings cost €45 and take 40 minutes.",
    ),
    ("We open at 9 and close at 6", "oops, 7, not 6", "We open at 9 and close at 7."),
    ("We close on Mondays", "I meant Tuesdays", "We close on Tuesdays."),
    ("Los ajustes cuestan 45 euros", "perdón, quería decir 55", "Los ajustes cuestan 55 euros."),
    ("Abrimos a las 9", "no, a las 10", "Abrimos a las 10."),
]


@pytest.mark.parametrize(("note", "correction", "meant"), CORRECTIONS)
@pytest.mark.parametrize("pause", [". ", ", "])
def test_a_correction_in_the_same_message_leaves_the_value_that_was_meant(note, correction, meant, pause):
    assert [each.text for each in lessons_in(note + pause + correction, NOW)] == [meant]


@pytest.mark.parametrize(("note", "correction", "meant"), CORRECTIONS)
def test_a_correction_in_the_next_message_names_the_note_that_it_amends(note, correction, meant):
    [lesson] = lessons_in(correction, NOW, [f"{note}.", "We sell tents."])
    assert (lesson.text, lesson.amends) == (meant, f"{note}.")


def test_an_unclear_correction_is_kept_beside_its_note():
    [lesson] = lessons_in("Sorry, I meant 7", NOW, ["We open at 9 and close at 6."])
    assert lesson.text == "We open at 9 and close at 6. Sorry, I meant 7."


def test_a_correction_of_nothing_is_no_note():
    assert lessons_in("Sorry, I meant 55 euros", NOW, ["We sell tents."]) == []
