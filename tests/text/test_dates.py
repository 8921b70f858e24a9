from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from memory_graph.text.dates import due_date, resolve_dates

QUITO = ZoneInfo("America/Guayaquil")
SUNDAY = datetime(2024, 3, 10, 22, 30, tzinfo=QUITO)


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
