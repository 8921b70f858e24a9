import pytest

from memory_graph.model.vocabulary import PersonalKind
from memory_graph.safety.findings import Finding
from memory_graph.safety.personal import find_personal, pattern_fault


def found(text, kinds=tuple(PersonalKind), patterns=()):
    return [(text[each.start : each.end], each.kind) for each in find_personal(text, kinds, patterns)]


@pytest.mark.parametrize(
    ("sentence", "value", "kind"),
    [
        ("It's %s.", "+44 20 7946 0958", "phone number"),
        ("Try %s, after six", "(415) 555-0132", "phone number"),
        ("Try %s", "+1 (415) 555-0132", "phone number"),
        ("My number is %s", "4155550132", "phone number"),
        ("Call me on %s", "555-0132", "phone number"),
        ("Es el %s.", "612 34 56 78", "phone number"),
        ("Su móvil es %s", "0991234567", "phone number"),
        ("Tel.%s", "912345678", "phone number"),
        ("Write to %s.", "Ana.Pérez+shop@mail.example.com", "email address"),
        ("Es %s", "ana arroba example punto com", "email address"),
        ("It's %s", "priya dot nair at example dot com", "email address"),
        ("Es %s", "lucia guion bajo paz arroba example punto com", "email address"),
        ("Mail %s", "lucy @ example.com", "email address"),
        ("Envíalo a %s", "Rivadavia 2350, piso 4", "street address"),
        ("Es en la %s", "Carrera de San Jerónimo 5", "street address"),
        ("I live at %s with my dog.", "221B Baker Street", "street address"),
        ("Ship to %s please", "42 N. Elm St., Apt 4, Springfield, IL 62704", "street address"),
        ("Moved to %s.", "9 Willow Court", "street address"),
        ("Use %s", "PO Box 118", "street address"),
        ("Vivo en la %s desde mayo.", "calle Mayor 12, 3º B", "street address"),
        ("Envíalo a %s", "Av. 9 de Julio 1250", "street address"),
        ("Es %s, Bogotá", "Carrera 7 # 45-10", "street address"),
        ("Vive en %s.", "Corrientes 1234", "street address"),
        ("Estoy en %s", "Paseo de la Castellana, 95", "street address"),
    ],
)
def test_finding_covers_the_detail_alone(sentence, value, kind):
    assert found(sentence % value) == [(value, kind)]


@pytest.mark.parametrize(
    "text",
    [
        "Call me on 2024-03-10 at 10:30",
        "Llámame el 10.03.2024",
        "It costs $1 250 000",
        "Son 612 345 678 pesos",
        "Order 415-555-0132 is late",
        "El número de pedido es 612345678",
        "I called about order number 4155550132",
        "The server is 192.168.100.200",
        "I live in Quito",
        "Vivo en Madrid desde 2019",
        "Vivo en Madrid 3 meses al año",
        "It is 5 minutes down the road",
        "A 2 hour drive",
        "Salgo a la calle a las 8",
        "Corrí una carrera de 10 km",
        "Terminé la carrera en 2019",
        "Mándalo a Pedro antes del 15",
        "Entregar en Madrid el 15",
        "Tengo la carrera casi terminada, faltan 2 materias",
        "El contador marca 0048213",
        "It's a 4 lane highway",
        "Follow @ana on the site",
    ],
)
def test_look_alike_is_left_alone(text):
    assert found(text) == []


def test_only_the_chosen_kinds_are_found():
    text = "ana@example.com, +34 612 345 678"
    assert found(text, [PersonalKind.EMAIL]) == [("ana@example.com", "email address")]
    assert found(text, []) == []


def test_pattern_ignores_case_and_counts_code_points():
    assert find_personal("😀\ud83d PÓLIZA-77", [], [r"póliza-\d+"]) == [Finding(3, 12, "blocked pattern")]


def test_overlapping_findings_are_joined():
    assert found("abcd", [], ["abc", "bcd"]) == [("abcd", "blocked pattern")]


def test_pattern_that_would_hang_a_backtracking_engine_is_usable():
    assert found("a" * 5000 + "!", [], ["(a+)+$", "!"]) == [("!", "blocked pattern")]


def test_text_with_very_many_matches_is_withheld_to_its_end():
    assert find_personal("a " * 1000, [], ["a"])[-1] == Finding(600, 2000, "blocked pattern")


@pytest.mark.parametrize("pattern", ["", "a*", "x|", r"\b", "^"])
def test_pattern_that_matches_nothing_at_all_is_refused(pattern):
    assert (
        pattern_fault(pattern)
        == "The pattern matches the empty string. Make it require at least one character."
    )


@pytest.mark.parametrize("pattern", ["(", "(?=a)b", r"(a)\1", "a{2000}"])
def test_bad_syntax_is_explained_and_not_logged(pattern, capfd):
    assert pattern_fault(pattern).startswith("The pattern is not a valid regular expression (")
    assert found("(ab aa", [], [pattern]) == []
    assert capfd.readouterr().err == ""


def test_good_pattern_has_no_fault():
    assert pattern_fault(r"\bEMP-\d{4}\b") is None
