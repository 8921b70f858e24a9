import pytest

from memory_graph.erasure.repeats import mask
from memory_graph.safety.identifiers import Identifiers


def left_of(text, fact):
    return mask(text, Identifiers.of([fact]).spans).replace("█", "")


@pytest.mark.parametrize(
    ("fact", "spellings"),
    [
        (
            "Phone is 612 345 678.",
            ["612345678", "612-34-56-78", "6 1 2 3 4 5 6 7 8", "34612345678", "６１２３４５６７８"],
        ),
        ("Phone is +44 7700 900123.", ["07700 900 123", "447700900123", "7700.900.123", "7700%20900123"]),
        ("Phone is 07700900123.", ["447700900123", "7700\u00a0900123", "07700 - 900123"]),
        ("Phone is (415) 555-0134.", ["415.555.0134", "415) 555 0134", "555-0134", "415\n555\n0134"]),
        *(
            (f"Phone is {written}.", ["612345678", "612 34 56 78"])
            for written in (
                "612 - 345 - 678",
                "612\u00a0345\u00a0678",
                "612  345  678",
                "612\u2011345\u2011678",
                "612 / 345 678",
                "612 345 678 24/7",
                "612 345 678 9am to 5pm",
                "612 345 678 10:30 onwards",
                "612345678 - 699888777",
            )
        ),
        ("Order is AB-12345.", ["ab12345", "AB 123 45", "a.b.12345", "12345"]),
        ("Plate is 1234 BCD.", ["1234bcd", "1234-BCD"]),
        ("Postcode is SW1A 1AA.", ["sw1a1aa", "SW1A-1AA"]),
        ("IBAN is GB29 NWBK 6016 1331 9268 19.", ["GB29NWBK60161331926819"]),
        ("Locker is 4821.", ["48 21", "4-8-2-1"]),
        ("Gate code is 1984.", ["19 84"]),
        ("Voucher is ZX9QK.", ["zx 9 qk"]),
        (
            "Email is ana.ruiz@example.com.",
            [
                "ANA.RUIZ@EXAMPLE.COM",
                "ana.ruiz @ example . com",
                "ana dot ruiz at example dot com",
                "ana.ruiz%40example.com",
            ],
        ),
        (
            "Lives at 42 Elm Street, Apt 3.",
            ["42 elm st", "42, Elm Street", "42  Elm", "42 Elm Street, Apt 3"],
        ),
        ("Lives at Flat 3, 221B Baker Street.", ["221 b baker", "221b Baker St"]),
        ("Vive en Calle Alcalá 57, piso 3.", ["C/ Alcala, 57", "calle alcalá nº 57", "Alcalá 57"]),
    ],
)
def test_an_identifier_goes_however_it_is_written(fact, spellings):
    assert {each: left_of(f"so {each} then", fact) for each in spellings} == dict.fromkeys(
        spellings, "so  then"
    )


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        ("Phone is 612 345 678.", "Ring 612 345 679, or 612 345 6780."),
        ("Locker is 4821.", "Order 148210 is here."),
        ("Lives at 42 Elm Street.", "Go to 42 Oak Street, or 142 Elm Street."),
        ("Works 10 - 18.", "Open 10-18."),
        ("Email is ana@example.com.", "Write to diana@example.com or ana@example.org."),
        ("Paid 200 on 2024-03-09, and 1500 in 2023.", "At 15:00 on 2024-03-09, 200 of 2023."),
        (
            "Rides a 10-speed for 100km with a 3-year-old, from 10-18.",
            "A 10-speed, 100km, a 3-year-old, 10-18.",
        ),
    ],
)
def test_other_identifiers_stay_and_so_do_dates_and_quantities(fact, text):
    assert left_of(text, fact) == text


@pytest.mark.parametrize(
    "fact",
    [
        *(f"Has a biopsy on {day}." for day in ("15/03/2027", "3/15/27", "15.03.2027", "15-03-2027 10:30")),
        "Is away 15/03/2027-20/03/2027, and on 2027/04/01.",
        "Tiene un vuelo el 15/03/2027.",
        *(f"Studied in Leeds {years}." for years in ("2015-2019", "2015–19", "2015 - 2019", "2015/2016")),
        *(f"Earns {sum} a year." for sum in ("50,000", "45.500", "50 000", "10000", "1,250,000", "2000000")),
        *(f"Has {sum}." for sum in ("12500 euros", "50,000 USD", "$50,000.00", "€600.000.000", "50,000km")),
        "Can spend 10,000-20,000.",
    ],
)
def test_a_date_a_range_of_years_or_a_round_sum_identifies_nobody(fact):
    assert not Identifiers.of([fact])


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("Was born on", "12/03/1985"),
        ("Nació el", "12.03.1985"),
        ("Sort code is", "20-11-45"),
        ("Member number is", "50000"),
        ("Order", "120000"),
        ("Phone is", "5550000"),
        ("Phone is", "2015-2019"),
        *(
            ("Ring her on", number)
            for number in ("600 000 000", "600000000", "612.345.000", "34 910 000 000")
        ),
        *(("Ring her on", number) for number in ("06.12.10.11.12", "912 10-11-12", "555-1000", "5000-1000")),
        ("Vive en Alcobendas,", "28100"),
        ("Drives", "1000 BCD"),
        ("Has", "AB-50000"),
        ("Earns", "51,234"),
    ],
)
def test_what_only_looks_like_a_date_or_a_round_sum_still_goes(words, value):
    assert left_of(f"so {value} then", f"{words} {value}.") == "so  then"
