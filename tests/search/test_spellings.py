import pytest

from memory_graph.search.spellings import query_words, text_terms


def finds(query, text):
    held = {term.text for term in text_terms(text)}
    return all(not held.isdisjoint(word) for word in query_words(query))


@pytest.mark.parametrize(
    "spellings",
    [
        ("don't", "dont", "DON’T", "don´t", "donʼt"),
        ("won't", "wont"),
        ("O'Brien", "obrien"),
        ("McDonald's", "McDonalds"),
        ("e-mail", "emails", "e‑mail"),
        ("Wi-Fi", "wifi"),
        ("ORD-4521", "ord4521"),
        ("$1,000", "1000", "1.000 €"),
        ("555-123-4567", "5551234567", "555.123.4567"),
        ("50mg", "50 mg", "50-mg"),
        ("90-day", "90 days"),
        ("90", "٩٠", "९०"),
        ("Łódź", "Lodz"),
        ("Søren-Åge", "soren-age", "SorenAge"),
        ("cœur", "coeur"),
        ("Đà Nẵng", "da nang"),
    ],
)
def test_each_spelling_finds_the_others(spellings):
    assert [(query, text) for query in spellings for text in spellings if not finds(query, text)] == []


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("4521", "Order ORD4521 shipped."),
        ("ord4521", "ORD4521-B"),
        ("Ana's order", "An order for Ana."),
        ("brien", "O'Brien"),
        ("ana.ruiz@my-shop.com", "Write to Ana.Ruiz@my-shop.com."),
    ],
)
def test_a_part_finds_its_compound(query, text):
    assert finds(query, text)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("35", "In 3-5 days, at 3.5 kg."),
        ("order id", "I'd like to order."),
        ("ill", "I'll see."),
        ("win", "It won't."),
        ("A4", "A pack of 4."),
        ("ORD-4521", "ORD-4522"),
    ],
)
def test_other_words_are_not_taken_for_a_spelling(query, text):
    assert not finds(query, text)
