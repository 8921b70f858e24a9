from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from memory_graph.text.dates import due_date, periods_named, resolve_dates

QUITO = ZoneInfo("America/Guayaquil")
SUNDAY = datetime(2024, 3, 10, 22, 30, tzinfo=QUITO)
TUESDAY = datetime(2026, 3, 10, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("said", "resolved"),
    [
        ("Ayer firmé el alquiler", "El 2024-03-09 firmé el alquiler"),
        ("Se mudó hace dos meses.", "Se mudó en enero de 2024."),
        ("Vive allí desde hace 3 años.", "Vive allí desde 2021."),
        ("La reunión de ayer", "La reunión del 2024-03-09"),
        ("Lo envío mañana por la mañana", "Lo envío el 2024-03-11 por la mañana"),
        ("lo envio pasado manana", "lo envio el 2024-03-12"),
        ("Llegó anoche.", "Llegó el 2024-03-09 por la noche."),
        ("Viaja la semana que viene.", "Viaja la semana del 2024-03-11."),
        ("La factura del mes pasado", "La factura de febrero de 2024"),
        ("Pagará antes del viernes.", "Pagará antes del 2024-03-15."),
        ("Firmó el viernes.", "Firmó el 2024-03-08."),
        ("Yesterday I signed. I move in 2 weeks.", "On 2024-03-09 I signed. I move on 2024-03-24."),
        ("Moved last week.", "Moved in the week of 2024-02-26."),
        ("Moved two weeks ago.", "Moved around 2024-02-25."),
        ("Has been vegan since last year.", "Has been vegan since 2023."),
        ("Flies next Friday.", "Flies on 2024-03-15."),
        ("Will pay by Friday.", "Will pay by 2024-03-15."),
        ("Signed on Friday.", "Signed on 2024-03-08."),
        ("Will call tomorrow morning.", "Will call on the morning of 2024-03-11."),
        ("Missed yesterday's class.", "Missed the 2024-03-09 class."),
    ],
)
def test_relative_dates_become_absolute_once(said, resolved):
    assert resolve_dates(said, SUNDAY) == resolved
    assert resolve_dates(resolved, SUNDAY.replace(year=2025)) == resolved


@pytest.mark.parametrize(
    "text",
    [
        "Corre por la mañana.",
        "Trabaja en el turno de mañana.",
        "Hoy en día lee poco.",
        "Hace dos años que vive aquí.",
        "Juega los viernes.",
        "Llegará el viernes 15 de marzo.",
        "Read the book in 2 days and loved it.",
        "Always has a class on Friday.",
        "Is away the last week of March.",
        "Writes for USA Today.",
        "See https://example.com/today or today@example.com",
        "  \x00 \ud83d <|endoftext|>\n",
    ],
)
def test_other_text_is_left_alone(text):
    assert resolve_dates(text, SUNDAY) == text


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I'll send it tomorrow", (2024, 3, 11)),
        ("te lo mando el viernes", (2024, 3, 15)),
        ("I'll do it next week", (2024, 3, 17)),
        ("on Tuesday next week", (2024, 3, 12)),
        ("by the end of the month", (2024, 3, 31)),
        ("within 2 hours", (2024, 3, 11)),
        ("en 5 días hábiles", (2024, 3, 15)),
        ("antes del 2 de febrero", (2025, 2, 2)),
        ("by April 3rd", (2024, 4, 3)),
        ("I'll return what I bought yesterday on 2024-03-20", (2024, 3, 20)),
    ],
)
def test_due_date_is_the_end_of_the_day_in_the_speakers_zone(text, day):
    assert due_date(text, SUNDAY) == datetime(*day, 23, 59, 59, tzinfo=QUITO)


@pytest.mark.parametrize("text", ["I'll send it", "por la mañana", "yesterday", "on 31 February"])
def test_no_coming_day_means_no_due_date(text):
    assert due_date(text, SUNDAY) is None


def test_dates_beyond_the_calendar_are_left_alone():
    last_day = datetime.max.replace(tzinfo=UTC)
    assert resolve_dates("next week", last_day) == "next week"
    assert due_date("tomorrow, in 2 hours", last_day) is None


def due_on(text, preferred=None):
    due = due_date(text, TUESDAY, preferred=preferred)
    return due and due.date().isoformat()


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I'll check your order from March 2 and email you tomorrow.", "2026-03-11"),
        ("I'll check your order from Monday, March 2.", None),
        ("I'll check the order you placed on March 2.", None),
        ("I'll refund the March 2 charge.", None),
        ("I'll refund the March 2 and March 4 charges.", None),
        ("I'll follow up on the March 2 charge.", None),
        ("I'll send the quote for your June 20 wedding by Friday.", "2026-03-13"),
        ("I'll send the quote for your wedding on June 20 by Friday.", "2026-03-13"),
        ("I'll send the invoice for March 3 tomorrow.", "2026-03-11"),
        ("I'll send an invoice for March 3.", None),
        ("I'll send you today's invoice on Friday.", "2026-03-13"),
        ("I'll send next week's schedule on Thursday.", "2026-03-12"),
        ("I'll send a summary of Monday's meeting by Thursday.", "2026-03-12"),
        ("Te enviaré la factura del 3 de marzo mañana.", "2026-03-11"),
        ("Te enviaré la factura de febrero.", None),
        ("Te enviaré el acta de la reunión del lunes.", None),
        ("Te enviaré el menú de la semana que viene el jueves.", "2026-03-12"),
        ("Revisaré el pedido que hiciste el 2 de marzo.", None),
        ("Revisaré tu pedido 55012 del 2 de marzo.", None),
        ("I'll send it before Friday's meeting.", "2026-03-13"),
        ("I'll send the file you requested tomorrow.", "2026-03-11"),
        ("I'll call on the 20th of March regarding it.", "2026-03-20"),
        ("I was ill last week, on Thursday I have an exam.", "2026-03-12"),
        ("I'll send it on Friday to March 2 customers.", "2026-03-13"),
        ("I'll have the report ready for Friday.", "2026-03-13"),
        ("I'll call you about your order on Friday.", "2026-03-13"),
        ("I'll send the report on the 20th of March.", "2026-03-20"),
        ("I'll send the report by the end of next week.", "2026-03-22"),
        ("I'll send the report on the morning of March 20.", "2026-03-20"),
        ("Te la enviaré antes del viernes.", "2026-03-13"),
        ("Te enviaré el informe para el viernes.", "2026-03-13"),
        ("Te llamaré a las 5 del viernes.", "2026-03-13"),
        ("Te enviaré el informe a finales de abril.", "2026-04-30"),
        ("Te devolveré el dinero en un máximo de 3 días hábiles.", "2026-03-13"),
        ("Has a Friday appointment.", "2026-03-13"),
        ("Is away for a week from tomorrow.", "2026-03-18"),
        ("Is away from March 12 to March 20.", "2026-03-20"),
    ],
)
def test_due_date_is_the_verbs_date_and_not_a_nouns(text, day):
    assert due_on(text) == day


@pytest.mark.parametrize(
    ("said", "resolved", "day"),
    [
        ("Has an exam next week on Thursday.", "Has an exam on 2026-03-19.", "2026-03-19"),
        ("Has an exam Thursday next week.", "Has an exam on 2026-03-19.", "2026-03-19"),
        ("Has an exam on Thursday of next week.", "Has an exam on 2026-03-19.", "2026-03-19"),
        ("Has an exam in two weeks, on Thursday.", "Has an exam on 2026-03-26.", "2026-03-26"),
        (
            "Has an exam on Wednesday or Thursday next week.",
            "Has an exam on 2026-03-18 or on 2026-03-19.",
            "2026-03-19",
        ),
        (
            "Next week I have an exam on Thursday.",
            "In the week of 2026-03-16 I have an exam on 2026-03-19.",
            "2026-03-19",
        ),
        ("Has an exam on the 20th of next month.", "Has an exam on 2026-04-20.", "2026-04-20"),
        ("Is moving in June next year.", "Is moving in June 2027.", "2027-06-30"),
        ("Is moving next year in June.", "Is moving in June 2027.", "2027-06-30"),
        ("Is moving on June 5 next year.", "Is moving on 2027-06-05.", "2027-06-05"),
        ("Is moving at the end of June next year.", "Is moving at the end of June 2027.", "2027-06-30"),
        ("Will move by June next year.", "Will move by June 2027.", "2027-06-30"),
        ("Is moving the week after next.", "Is moving in the week of 2026-03-23.", "2026-03-29"),
        ("Is flying a week from tomorrow.", "Is flying on 2026-03-18.", "2026-03-18"),
        ("Is flying two weeks from Friday.", "Is flying on 2026-03-27.", "2026-03-27"),
        ("Is flying a week on Friday.", "Is flying on 2026-03-20.", "2026-03-20"),
        ("Is away for a week from tomorrow.", "Is away for a week from 2026-03-11.", "2026-03-18"),
        ("Moved two years ago today.", "Moved on 2024-03-10.", None),
        ("Moved in March last year.", "Moved in March 2025.", None),
        ("Tiene un examen el jueves de la semana que viene.", "Tiene un examen el 2026-03-19.", "2026-03-19"),
        ("Tiene un examen la semana que viene, el jueves.", "Tiene un examen el 2026-03-19.", "2026-03-19"),
        ("Tiene un examen el 20 del mes que viene.", "Tiene un examen el 2026-04-20.", "2026-04-20"),
        ("Se casa en junio del año que viene.", "Se casa en junio de 2027.", "2027-06-30"),
        (
            "Se casa a finales de junio del año que viene.",
            "Se casa a finales de junio de 2027.",
            "2027-06-30",
        ),
        ("Se casa el 5 de junio del próximo año.", "Se casa el 2027-06-05.", "2027-06-05"),
        ("Viaja una semana después del viernes.", "Viaja el 2026-03-20.", "2026-03-20"),
        ("Viaja en dos semanas a partir de mañana.", "Viaja el 2026-03-25.", "2026-03-25"),
    ],
)
def test_words_that_name_one_date_are_read_together(said, resolved, day):
    assert resolve_dates(said, TUESDAY) == resolved
    assert due_on(said) == day


def test_day_in_a_week_names_both_but_not_that_day_of_this_week():
    named = periods_named("I fly next week on Thursday", TUESDAY.date())
    assert {period.name("en") for period, _ in named} == {"2026-03-19", "the week of 2026-03-16"}


@pytest.mark.parametrize(
    ("preferred", "day"),
    [(date(2026, 3, 13), "2026-03-13"), (date(2026, 3, 12), "2026-03-11"), (date(2026, 6, 20), "2026-03-11")],
)
def test_preferred_day_wins_only_if_it_could_be_the_due_date(preferred, day):
    assert due_on("I'll call tomorrow and send your June 20 quote on Friday.", preferred) == day
