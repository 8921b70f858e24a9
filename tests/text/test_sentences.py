import pytest

from memory_graph.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Hi!", "i live in quito.", "my dog is old"],
        ["Dr. Ruiz paid 3.50 at 9 a.m. on Friday.", "I saw it."],
        ["Write to ana.paz@example.com or see https://example.com/a.b?c=1.", "Thanks"],
        ["La Sra. Paz vive en EE. UU. desde 2020.", "¿Y tú?", "¡Qué bien!"],
        ["I wear size M.", "My son reads J. K. Rowling."],
        ['She said "stop!" and left.', "Odd."],
        ["1. Buy milk"],
        ["मैं दिल्ली में रहता हूँ।", "मुझे चाय पसंद है।"],
        ["أين تسكن؟", "أسكن في عمان."],
        ["😀 \ud83d\x00 one.", "Two."],
    ],
)
def test_sentences_are_found_whole(sentences):
    text = f"  {' '.join(sentences)} "
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_some_stops_need_no_space_after_them():
    assert split_sentences("我打球。你呢？Hola.¿Qué?\r\n\nuno\ndos") == [
        *((0, 4), (4, 7), (7, 12), (12, 17), (20, 23), (24, 27))
    ]


def test_blank_text_has_no_sentences():
    assert split_sentences(" \n\t") == []
