import json

import pytest

from memory_graph.text.json_escapes import unescaped


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (json.dumps("alérgica al maní 🥜"), '"alérgica al maní 🥜"'),
        (json.dumps(json.dumps({"city": "Cádiz\nEspaña"})), '"{"city": "Cádiz España"}"'),
        (r"half \ud83d an emoji", "half   an emoji"),
        (r"cut short \u00", r"cut short \u00"),
        (r"C:\data", r"C:\data"),
    ],
)
def test_any_piece_of_json_is_read_without_its_escapes(written, read):
    assert unescaped(written) == read
