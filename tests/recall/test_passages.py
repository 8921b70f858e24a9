import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_graph.text.passages import LONGEST_PASSAGE, split_passages


def passages(text):
    return [text[start:end] for start, end in split_passages(text)]


def test_chat_message_is_one_passage():
    assert split_passages("  Hi! I moved to Lisbon. Can you update my address?\n") == [(2, 51)]


@pytest.mark.parametrize("text", ["", " \n\t"])
def test_blank_text_has_no_passages(text):
    assert split_passages(text) == []


def test_long_message_is_cut_evenly_between_sentences():
    half = " ".join(["The parcel came late and the box was wet."] * 6)
    assert passages(f"{half} {half}") == [half, half]


def test_a_sentence_that_is_too_long_is_cut_evenly_between_clauses():
    half = ", ".join(["and then the parcel came a day late and wet"] * 6)
    assert passages(f"{half}, {half}.") == [f"{half},", f"{half}."]


def test_endless_sentence_is_cut_between_words():
    assert {word for passage in passages("camión " * 300) for word in passage.split()} == {"camión"}


@settings(deadline=None, database=None)
@given(st.lists(st.tuples(st.text("añ羽🙂\0.,? \n") | st.just("\ud83d"), st.integers(1, 200)), max_size=5))
def test_passages_fit_the_model_and_lose_nothing(runs):
    text = "".join(piece * times for piece, times in runs)
    found = passages(text)
    assert "".join("".join(found).split()) == "".join(text.split())
    for passage in found:
        assert passage == passage.strip()
        assert 0 < len(passage.encode(errors="surrogatepass")) <= LONGEST_PASSAGE
