from datetime import UTC, datetime

import pytest

from memory_graph.model.vocabulary import Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance

NOW = datetime(2024, 3, 10, 12, tzinfo=UTC)


def facts(question, answer, before="Hi"):
    earlier = [Utterance("1", Role.USER, before, NOW), Utterance("2", Role.ASSISTANT, question, NOW)]
    return [
        each.text
        for each in extract_by_rules([Utterance("3", Role.USER, answer, NOW)], [], earlier).candidates
    ]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("What's your shoe size?", "44", ["The user's shoe size is 44."]),
        (
            "What's your shoe size?",
            "44. I live in Leeds.",
            ["The user's shoe size is 44.", "Lives in Leeds."],
        ),
        ("Thanks! And your frame size?", "It's 54 cm, thanks", ["The user's frame size is 54 cm."]),
        ("Could you give me your order number, please?", "55012", ["The user's order number is 55012."]),
        ("Which city do you live in?", "In Leeds", ["Lives in Leeds."]),
        ("How many kids do you have?", "Two", ["Has two kids."]),
        ("Do you prefer tea or coffee?", "the second one", ["Prefers coffee to tea."]),
        ("Do you have wide feet?", "yes", ["Has wide feet."]),
        ("Are you vegetarian?", "No, I'm not.", ["Is not vegetarian."]),
        ("Are you vegetarian?", "No, I'm vegan", ["Is vegan."]),
        ("Is your son allergic to nuts?", "Yes", ["The user's son is allergic to nuts."]),
        ("Any allergies?", "Shellfish", ["Has allergies.", "Is allergic to shellfish."]),
        ("¿Qué número calzas?", "El 44", ["Calza un 44."]),
        ("Vale. ¿Cuál es tu talla de camisa?", "La M", ["Su talla de camisa es la M."]),
        ("What's your name?", "Sarah", ["The user's name is Sarah."]),
        ("What's your name?", "Oluwaseun", ["The user's name is Oluwaseun."]),
        ("Where do you work?", "Tesco", ["Works at Tesco."]),
        ("Where do you work?", "British Airways", ["Works at British Airways."]),
        ("Where do you work?", "At Costco", ["Works at Costco."]),
        ("Where do you work?", "A hospital", ["Works at a hospital."]),
        ("Where do you live?", "In Reading", ["Lives in Reading."]),
        ("Where do you live?", "Bath", ["Lives in Bath."]),
        ("Where do you live?", "Reading", ["Lives in Reading."]),
        ("Where do you live?", "Nice", ["Lives in Nice."]),
        ("Where do you live?", "Moscow", ["Lives in Moscow."]),
        ("Where do you live?", "Singapore", ["Lives in Singapore."]),
        ("Where do you live?", "Kent", ["Lives in Kent."]),
        ("What's your name?", "Will", ["The user's name is Will."]),
        ("What's your name?", "Hope", ["The user's name is Hope."]),
        ("What's your name?", "June", ["The user's name is June."]),
        ("What's your name?", "Vincent", ["The user's name is Vincent."]),
        ("¿Dónde vives?", "Zapopan", ["Vive en Zapopan."]),
        ("¿Dónde vives?", "En Moscú", ["Vive en Moscú."]),
        ("¿Cómo te llamas?", "Milagros", ["Se llama Milagros."]),
        ("¿Cómo te llamas?", "Rocío", ["Se llama Rocío."]),
        ("¿Dónde vives?", "Zaragoza", ["Vive en Zaragoza."]),
        ("¿Tienes coche?", "No", ["No tiene coche."]),
        ("¿Es usted vegetariana?", "Sí", ["Es vegetariana."]),
    ],
)
def test_a_short_answer_is_read_with_its_question(question, answer, expected):
    assert facts(question, answer) == expected


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What's your shoe size?", "not sure"),
        ("What's your shoe size?", "44?"),
        ("What's your shoe size?", "Blue"),
        ("What's your name? And your city?", "Paris"),
        ("What's your favourite beach?", "Tough call! There are so many."),
        ("What's your password?", "hunter2"),
        ("Are you allergic to penicillin?", "No idea"),
        ("Are you vegetarian?", "Yes, sometimes"),
        ("Do you have a minute?", "Yes"),
        ("Do you want me to cancel the order?", "Yes"),
        ("Your size is 44.", "45"),
        ("¿Dónde vives?", "No sé"),
        ("What's your order number?", "55012. Sorry, 55013."),
        ("Where do you live?", "Leeds, well, York"),
        ("Where do you live?", "Abroad"),
        ("Where do you live?", "Near Leeds"),
        ("Where do you live?", "At 12 Mill Lane"),
        ("Where do you work?", "Outside Leeds"),
        ("Where do you work?", "Unemployed"),
        ("Where do you work?", "Freelance"),
        ("What's your name?", "Refund"),
        ("What's your name?", "refund"),
        ("What's your name?", "Nice"),
        ("What's your name?", "Will do"),
        ("Where do you live?", "Will"),
        ("Where do you live?", "dont know"),
        ("Where do you work?", "Reading"),
        ("¿Dónde vives?", "Nada"),
        ("¿Cómo te llamas?", "Dale"),
        ("¿Dónde trabajas?", "Jubilado"),
        ("¿Dónde trabajas?", "En paro"),
        ("¿Dónde vives?", "Cerca de Lugo"),
        ("¿Cómo te llamas?", "Devoluciones"),
    ],
)
def test_what_answers_nothing_lasting_gives_no_fact(question, answer):
    assert facts(question, answer) == []


def test_a_spanish_question_that_may_be_about_a_relative_gives_no_fact():
    assert facts("¿Tiene alergias?", "No") == ["No tiene alergias."]
    assert facts("¿Tiene alergias?", "No", before="Es para mi hijo") == []
