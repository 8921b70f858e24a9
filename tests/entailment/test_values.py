from datetime import date

import pytest

from memory_graph.entailment.values import compare_values

TUESDAY = date(2026, 12, 29)


@pytest.mark.parametrize(
    ("said", "value", "as_said"),
    [
        ("I can spend two thousand euros", "2,000", "two thousand"),
        ("tengo dos mil quinientos", "2.500", "dos mil quinientos"),
        ("etwa 1.500,50 Euro", "1,500.5", "1.500,50"),
        ("je gagne 2 300 par mois", "2300", "2 300"),
        ("vierundsechzig", "64", "vierundsechzig"),
        ("about 1.2k", "1,200", "1.2k"),
        ("I run 5k", "5", "5"),
        ("two grand", "2000", "two grand"),
        ("3,5 mil", "3.500", "3,5 mil"),
        ("1.5 million", "1,500,000", "1.5 million"),
        ("月八万五千円", "85,000", "八万五千"),
        ("六千五", "6500", "六千五"),
        ("15万", "150,000", "15万"),
        ("I have 3", "three", "3"),
        ("at 3pm", "15:00", "3pm"),
        ("at 7:45 pm", "19:45", "7:45 pm"),
        ("à 18h30", "18:30", "18h30"),
        ("um halb sechs", "05:30", "sechs"),
        ("pasado mañana", "2026-12-31", "pasado mañana (coming)"),
        ("vorgestern", "2026-12-27", "vorgestern (past)"),
        ("in zwei Wochen", "2027-01-12", "in zwei Wochen"),
        ("Завтра", "2026-12-30", "Завтра (coming)"),
        ("dün geldim", "2026-12-28", "dün (past)"),
        ("明日です", "2026-12-30", "明日 (coming)"),
        ("le 11 janvier", "2027-01-11", "11 janvier (coming)"),
        ("1月9日に", "2027-01-09", "1月9 (coming)"),
        ("on 9/1", "2027-01-09", "9/1 (coming)"),
        ("bis Freitag", "2027-01-01", "Freitag (coming)"),
        ("last month", "November 2026", "last month (past)"),
        ("ad aprile", "2027-04", "aprile (coming)"),
        ("in March 2019", "2019-03", "March (past)"),
        ("three years ago", "2023", "three years ago"),
        ("on 2031-05-06", "2031-05-06", "2031-05-06"),
    ],
)
def test_a_value_that_was_said_is_put_as_it_was_said(said, value, as_said):
    claim, unsaid = compare_values(f"It is {value}", said, TUESDAY)
    assert (claim.startswith(f"It is {as_said}"), unsaid) == (True, [])


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("1.5 mg", "15"),
        ("2,5 mg", "25"),
        ("two thousand", "2"),
        ("2,000", "2"),
        ("2 thousand", "2"),
        ("fifteen", "50"),
        ("quatre-vingt-dix", "80"),
        ("400 dollars", "4000"),
        ("at 7pm", "07:00"),
        ("at 7:15", "07:50"),
        ("tomorrow", "2026-12-28"),
        ("pasado mañana", "2026-12-30"),
        ("übermorgen", "2026-12-30"),
        ("on Friday", "2027-01-08"),
        ("on March 3", "2027-08-03"),
        ("el 7 de enero", "2027-01-17"),
        ("in March 2019", "2027-03"),
        ("last month", "2026-12"),
        ("we are going", "2026-12-30"),
    ],
)
def test_a_value_that_was_not_said_is_named(said, value):
    assert compare_values(f"It is {value}.", said, TUESDAY) == (f"It is {value}.", [value])


def test_a_number_is_left_to_the_model_where_the_words_have_none_that_can_be_read():
    assert compare_values("Keeps 12 hens.", "We keep a dozen hens", TUESDAY) == ("Keeps 12 hens.", [])


@pytest.mark.parametrize(
    "text", ["2026-13-45", "9" * 400, "1000-00 24:59 〇〇兩", "9999-12-31", "\0 ٣ ²", "1" + "万" * 99]
)
def test_odd_values_break_nothing(text):
    assert compare_values(text, f"{text} tomorrow", TUESDAY).unsaid == []
