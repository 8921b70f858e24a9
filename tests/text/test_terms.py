import pytest

from memory_graph.text.terms import fold, terms


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("CAMIÓN", "camion"),
        ("camio\u0301n", "camion"),
        ("Straße", "strasse"),
        ("ＡＢ１", "ab1"),
        ("が한", "が한"),
    ],
)
def test_fold_drops_case_and_accents_but_keeps_other_scripts_whole(text, folded):
    assert fold(text) == folded


@pytest.mark.parametrize(
    "forms",
    [
        "camión camion CAMIONES",
        "paint painted painting paintings",
        "win won winning",
        "child children",
        "comprar compré compramos compró",
        "vivo vive vivir",
        "ciudad ciudades",
        "alergia alergias",
        "gato gatos gata",
    ],
)
def test_forms_of_a_word_give_one_term(forms):
    assert len(terms(forms)) == len(forms.split())
    assert len(set(terms(forms))) == 1


@pytest.mark.parametrize("unrelated", ["car care career", "win wine", "c c++ c#", "1042 1043"])
def test_different_words_give_different_terms(unrelated):
    assert len(set(terms(unrelated))) == len(unrelated.split())


def test_word_gives_the_same_term_in_either_language():
    assert terms("the hotels are in Valencia") == terms("los hotels de Valencia") == ["hotel", "valenci"]


def test_stop_words_of_both_languages_are_left_out():
    assert terms("I won't, and she didn’t. ¿Qué es eso para ti?") == []


def test_word_that_is_empty_in_only_one_language_is_kept():
    assert terms("my son, the sea, soy") == ["son", "sea", "soy"]


def test_text_without_spaces_gives_characters_and_pairs():
    assert terms("打羽毛球ok") == ["打", "羽", "毛", "球", "打羽", "羽毛", "毛球", "ok"]


def test_indic_word_is_not_cut_at_its_vowel_signs():
    assert terms("हिन्दी किताब") == ["हिन्दी", "किताब"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        (" \n_?! 🙂", []),
        ('C++ AND (and/or "', ["c++"]),
        ("dog\0cat\ud83dfish", ["dog", "cat", "fish"]),
        ("x" * 100_000, ["x" * 64]),
    ],
    ids=["empty", "no words", "operators", "broken characters", "endless word"],
)
def test_odd_text_is_just_text(text, expected):
    assert terms(text) == expected
