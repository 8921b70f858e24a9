import random

import pytest

from memory_graph.search.snippets import best_stretch, snippet
from memory_graph.search.tokens import periods_covering, periods_holding
from memory_graph.text.search_terms import search_terms


def terms(text):
    return {term.text for term in search_terms(text)}


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("camion", "¿Llegó el CAMIÓN?"),
        ("camión", "el camio\u0301n"),
        ("refunds", "I was refunded."),
        ("don't", "I don’t know"),
        ("to be", "To be, or not"),
        ("羽毛球", "我每周二打羽毛球"),
        ("iphone", "我的iPhone坏了"),
        ("ラーメン", "ﾗｰﾒﾝが好きです"),
        ("환불", "환불은 안 됩니다"),
        ("คืนเงิน", "ขอคืนเงินได้ไหม"),
        ("ພາສາ", "ຂ້ອຍເວົ້າພາສາລາວ"),
        ("ВОЗВРАТ", "возврат денег"),
        ("كتب", "كَتَبَ الولد"),
        ("שלום", "שָׁלוֹם לך"),
        ("किताब", "यह किताब है"),
        ("strasse", "Die Straße"),
        ("ISPARTA", "ısparta'da"),
        ("👍", "ok👍🏽"),
        ("C++", "I write c++."),
    ],
)
def test_a_text_has_the_terms_of_its_words_however_they_are_typed(query, text):
    assert terms(query)
    assert terms(query) <= terms(text)


@pytest.mark.parametrize(
    ("query", "text"), [("C++", "vitamin C"), ("毛羽", "羽毛"), ("किताब", "कातिब"), ("90", "900")]
)
def test_other_words_have_other_terms(query, text):
    assert not terms(query) <= terms(text)


def test_a_snippet_is_where_the_words_stand_together():
    text = f"A refund? {'Filler words. ' * 40}🙂 You have 90 days, for any refund. {'More filler. ' * 40}"
    matches = [term for term in search_terms(text) if term.text in terms("refunds 90 days")]

    before, *middle, after = snippet(text, best_stretch(matches))

    assert middle == [("90 days", True), (", for any ", False), ("refund", True)]
    assert before.text.startswith("…")
    assert before.text.endswith("🙂 You have ")
    assert after.text.endswith("…")
    assert len(before.text + after.text) <= 182


def test_a_second_is_in_one_covering_period_exactly_when_it_is_in_the_range():
    chance = random.Random(1)
    for _ in range(200):
        start = chance.randrange(-62_135_596_800, 2_000_000_000)
        end = start + chance.randrange(1, 2 ** chance.randrange(1, 39))
        covering = set(periods_covering(start, end))
        assert len(covering) < 400
        for second in (start - 1, start, chance.randrange(start, end), end - 1, end):
            assert len(covering.intersection(periods_holding(second))) == (start <= second < end)


def test_a_number_sign_belongs_only_to_a_single_letter():
    assert terms("Order#4521") == terms("order# 4521") == terms("order 4521")
    assert len(terms("C C# C++")) == 3
