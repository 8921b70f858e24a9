import pytest

from memory_graph.text.language import language_of


@pytest.mark.parametrize(
    "text", ["No tomo lactosa", "soy alergica al mani", "Firmó ayer", "Trabajo en The North Face", "¿Precio?"]
)
def test_spanish_is_recognised(text):
    assert language_of(text) == "es"


@pytest.mark.parametrize(
    "text", ["I live in Los Ángeles", "Lives in El Paso.", "no meat for me", "", "羽毛球"]
)
def test_anything_else_is_english(text):
    assert language_of(text) == "en"
