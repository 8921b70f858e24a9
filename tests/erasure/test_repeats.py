import json

import pytest

from memory_graph.erasure.repeats import Repeats, mask, mask_json
from memory_graph.text.wording import names_in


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
    assert mask(text, Repeats([wording]).spans) == masked


def test_json_stays_json_however_deep_its_escapes():
    arguments = json.dumps({"note": "a\nalérgica a la lana", "phone": 5551234567, "n": 7})
    repeats = Repeats(["Es alérgica a la lana."], ["5551234567"])
    masked = mask_json(json.dumps([["id", "save", arguments]]), repeats.spans)

    assert json.loads(json.loads(masked)[0][2]) == {"note": "a\n" + "█" * 18, "phone": "█" * 10, "n": 7}


def test_a_name_is_a_capital_that_no_sentence_or_calendar_explains():
    assert list(names_in("Meets Zoe on Tuesdays. Paid in March for order AB-12345.")) == ["Zoe", "AB"]
