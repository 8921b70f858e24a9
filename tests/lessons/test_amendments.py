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
    ("Fittings cost 45 euros", "no wait, 55", "Fittings cost 55 euros."),
    ("Delivery is free over two hundred euros", "sorry, I meant 300", "Delivery is free over 300 euros."),
    ("El ajuste cuesta treinta y cinco euros", "perdón, 40", "El ajuste cuesta 40 euros."),
    ("La clase cuesta 500 pesos", "perdón, 600 pesos", "La clase cuesta 600 pesos."),
    ("Returns take 30 days", "actually, 2 weeks", "Returns take 2 weeks."),
    ("Returns take 5 business days", "sorry, 7", "Returns take 7 business days."),
    ("A fitting takes half an hour", "sorry, 45 minutes", "A fitting takes 45 minutes."),
    ("Members get 10% off", "sorry, 15%", "Members get 15% off."),
    ("We open at 9am", "sorry, 10", "We open at 10am."),
    ("Abrimos a las nueve y media", "perdón, a las diez", "Abrimos a las diez."),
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


@pytest.mark.parametrize(
    ("note", "correction"),
    [
        ("Returns take 5 business days.", "Sorry, 2 weeks."),
        ("Devoluciones en 15 días hábiles.", "Perdón, 2 semanas."),
        ("The iPhone 15 case is free.", "Sorry, 5 euros."),
        ("Returns take 3 to 5 days.", "Sorry, 2 weeks."),
        ("A fitting takes half an hour.", "Sorry, 45."),
        ("The cap is 2 million euros.", "Sorry, 3."),
        ("Call us on 600 123 456.", "Sorry, 457."),
        ("Use shelf B12.", "Sorry, 14."),
    ],
)
def test_a_label_or_a_part_of_a_value_is_never_replaced(note, correction):
    earlier, both = "Repairs take 3 days.", f"{note} {correction}"
    assert [(each.text, each.amends) for each in lessons_in(correction, NOW, [earlier, note])] == [
        (both, note)
    ]
    assert [each.text for each in lessons_in(f"{earlier} {both}", NOW)] == [earlier, both]


@pytest.mark.parametrize(
    "said",
    [
        "Abrimos los sábados, no los domingos.",
        "La clase cuesta 20 euros, no 25.",
        "We open on Saturdays. No Sundays.",
        "If line 2 is busy, wait 5 minutes.",
        "Si la sala 2 está ocupada, espera 10 minutos.",
        "If the order has 2 items, make it 3.",
        "Payment is due on delivery. Sorry, 5.",
    ],
)
def test_what_corrects_no_value_stays_as_it_was_said(said):
    assert " ".join(each.text for each in lessons_in(said, NOW)) == said
