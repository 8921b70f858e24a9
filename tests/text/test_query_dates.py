from datetime import date

import pytest

from memory_graph.text.query_dates import named_periods

WEDNESDAY = date(2025, 6, 18)


def periods(text):
    return [
        f"{first}" if first == last else f"{first} {last}" for first, last in named_periods(text, WEDNESDAY)
    ]


@pytest.mark.parametrize(
    ("english", "spanish", "expected"),
    [
        ("on 8 May, 2023", "el 8 de mayo de 2023", ["2023-05-08"]),
        ("on October 13th, 2023", "el 13 de octubre del 2023", ["2023-10-13"]),
        ("on 2024-03-09", "el 2024/03/09", ["2024-03-09"]),
        ("on 3/25/2024", "el 25/3/2024", ["2024-03-25"]),
        ("on 3/4/2024", "el 3-4-2024", ["2024-04-03", "2024-03-04"]),
        ("in February 2024", "en febrero de 2024", ["2024-02-01 2024-02-29"]),
        ("in the last week of March 2024", "a finales de marzo de 2024", ["2024-03-01 2024-03-31"]),
        ("in 2022", "en 2022", ["2022-01-01 2022-12-31"]),
        ("yesterday", "ayer", ["2025-06-17"]),
        ("the day before yesterday", "anteayer", ["2025-06-16"]),
        ("three days ago", "hace 3 días", ["2025-06-15"]),
        ("two weeks ago", "hace dos semanas", ["2025-06-01 2025-06-07"]),
        ("on Monday", "el lunes", ["2025-06-16"]),
        ("last Wednesday", "el miércoles pasado", ["2025-06-11"]),
        ("last weekend", "el fin de semana pasado", ["2025-06-14 2025-06-15"]),
        ("last week", "la semana pasada", ["2025-06-09 2025-06-15"]),
        ("last month", "el mes pasado", ["2025-05-01 2025-05-31"]),
        ("last year", "el año pasado", ["2024-01-01 2024-12-31"]),
        ("last August", "en agosto pasado", ["2024-08-01 2024-08-31"]),
        ("in March last year", "en marzo del año pasado", ["2024-03-01 2024-03-31"]),
    ],
)
def test_date_is_read_alike_in_both_languages(english, spanish, expected):
    assert periods(f"What did I say {english}?") == expected
    assert periods(f"¿Qué dije {spanish}?") == expected


def test_month_without_a_year_is_that_month_of_each_recent_year():
    assert periods("What happened in April?") == [f"{y}-04-01 {y}-04-30" for y in range(2025, 2015, -1)]


@pytest.mark.parametrize(
    "text",
    [
        "May I march on?",
        "¿Qué dijo Julio?",
        "Is 2000 too much?",
        "Who made that last mess?",
        "Can you deliver on Monday?",
        "Ayer firmé el alquiler",
        "What did I say on 31 February 2024?",
        "What did I say on 2024-19-01?",
    ],
)
def test_text_that_asks_about_no_past_date_names_none(text):
    assert periods(text) == []
