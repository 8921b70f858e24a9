import json

import pytest

from memory_graph.erasure.repeats import Repeats, codes_in, names_in


@pytest.mark.parametrize(
    ("wording", "text", "masked"),
    [
        (
            "Is allergic to wool.",
            "So you're ALLERGIC TO WOOL? Wool is out.",
            "So you're ████████████████? Wool is out.",
        ),
        ("Lives in Bogotá.", "I live in Bogota now", "I ██████████████ now"),
        ("Vive en Bogotá.", "vivo en Bogota\u0301.", "███████████████."),
        ("Is vegan.", "Vegan, and proud", "█████, and proud"),
        ("我每周二打羽毛球", "你每周二打羽毛球吗", "你███████吗"),
        (
            "The shop is shut on public holidays and Sundays.",
            "I like public holidays",
            "I like public holidays",
        ),
    ],
)
def test_a_repeat_is_masked_at_its_own_length(wording, text, masked):
    assert Repeats([wording]).mask(text) == masked


def test_json_stays_json_however_deep_its_escapes():
    arguments = json.dumps({"note": "a\nalérgica a la lana", "phone": 5551234567, "n": 7})
    masked = Repeats(["Es alérgica a la lana."], ["5551234567"]).mask_json(
        json.dumps([["id", "save", arguments]])
    )

    assert json.loads(json.loads(masked)[0][2]) == {"note": "a\n" + "█" * 18, "phone": "█" * 10, "n": 7}


def test_names_and_codes_identify_someone_but_dates_and_small_numbers_do_not():
    text = "Meets Zoe on Tuesdays. Paid 200 on 2024-03-09 for order AB-12345, as ana@example.com."

    assert list(names_in(text)) == ["Zoe", "AB"]
    assert list(codes_in(text)) == ["AB-12345", "ana@example.com"]
