import json
from itertools import combinations

import pytest

from memory_graph.erasure.repeats import Repeats, mask, mask_json
from memory_graph.text.names import names_in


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
    masked = mask_json(text := json.dumps([["id", "save", arguments]]), repeats.spans)

    assert json.loads(json.loads(masked)[0][2]) == {"note": "a\n" + "█" * 24, "phone": "█" * 6, "n": 7}
    assert len(masked) == len(text)


def test_the_rest_of_a_json_text_keeps_its_spelling_and_its_place():
    text = '{"a":"\\ud83d\\ude00 Is vegan\\/",\n  "b":1.50,"c":"Bogot\\u00e1"}'

    assert mask_json(text, Repeats(["Is vegan."]).spans) == text.replace("vegan", "█████")


def test_json_stays_json_wherever_a_span_cuts_it():
    text = json.dumps({"é\n😀": [7, 42, -1.5e-9, True, None, ""], "in": json.dumps({'"': [1, 123, 12345]})})
    for span in combinations(range(len(text) + 1), 2):
        masked = mask_json(text, lambda _: (), [span])
        assert len(masked) == len(text)
        assert json.loads(list(json.loads(masked).values())[1])

    assert set(mask_json(text, lambda _: (), [(0, len(text))])) == set('█0{}[]:,"\\ ')


def test_a_name_is_a_capital_that_no_sentence_or_calendar_explains():
    assert list(names_in("Meets Zoe on Tuesdays. Paid in March for order AB-12345.")) == ["Zoe", "AB"]
