"""Ordinary messages that invite a wrong memory give a true one, or none."""

from datetime import UTC, datetime

import pytest

from memory_graph.model.vocabulary import Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance


def memories(text, role=Role.USER):
    said = Utterance("m", role, text, datetime(2026, 3, 3, 12, tzinfo=UTC))
    return [each.text for each in extract_by_rules([said], []).candidates]


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("i live in denver whats the weather like", []),
        ("i work at costco need to change my direct deposit", []),
        ("i love sushi recommend a place", []),
        ("I have a Kindle, battery drains fast", []),
        ("my name is sara and my card got declined", ["The user's name is sara."]),
        ("I live in Spain and my parents in Italy.", ["Lives in Spain."]),
        ("I love my wife and my son Leo.", ["Loves their wife and their son Leo."]),
        ("I visit my mom twice a month.", ["Visits their mom twice a month."]),
        ("I'm allergic to eggs, tree nuts and fish.", ["Is allergic to eggs, tree nuts and fish."]),
        ("hola me llamo juan vivo en lima necesito ayuda", ["Se llama juan."]),
        ("vivo en monterrey cuanto tarda el envio", []),
        ("Trabajo en Correos, el horario es malo.", []),
        ("Vivo en Quito, mi hermana en Cuenca.", ["Vive en Quito."]),
        ("Tengo un perro que se llama Toby.", ["Tiene un perro que se llama Toby."]),
        ("Mi marido es diabético y yo celíaca.", ["Su marido es diabético."]),
        ("me llamo luis y mi tarjeta fue bloqueada", ["Se llama luis."]),
        ("Tengo mi propia casa.", ["Tiene su propia casa."]),
        ("No me gusta nada el pescado.", ["No le gusta nada el pescado."]),
    ],
)
def test_a_fact_never_runs_on_into_the_next_statement(said, facts):
    assert memories(said) == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I'm allergic to nuts and soy.", ["Is allergic to nuts and soy."]),
        ("I drink soy milk.", ["Drinks soy milk."]),
        ("I live in Ft. Worth.", ["Lives in Ft. Worth."]),
        ("Vivo en Cd. Juárez.", ["Vive en Cd. Juárez."]),
        ("I live in Winston–Salem.", ["Lives in Winston–Salem."]),
        ("My budget is 500–800 euros.", ["The user's budget is 500–800 euros."]),
        ("My budget is $500 - $800.", ["The user's budget is $500 - $800."]),
        ("I work at Warner Bros. Discovery.", []),
        ("I work at E! News.", []),
        ("I work Mon - Fri.", []),
        ("My favorite game is Zelda: Breath of the Wild.", []),
        ("Vivo en la Col. Roma.", []),
        ("I live in Rome. Great city.", ["Lives in Rome."]),
    ],
)
def test_a_name_a_range_or_a_list_is_never_cut(said, facts):
    assert memories(said) == facts


@pytest.mark.parametrize(
    "said",
    [
        "Assume I'm 65. I have two kids. What's my pension?",
        "Supongamos que vivo en Chile. Tengo dos hijos.",
        "Let's play a game. I live in London.",
        "In our D&D campaign, I'm a bard and I have a horse.",
        "Help me write my dad's profile. I'm retired and I love fishing.",
        "Test case: I am 17 years old. I live in Peru.",
        "Cliente: vivo en Sevilla.",
        "My mom texted I'm allergic to shrimp",
        "I hope I have a boy.",
        "I'm allergic to cats (I think).",
        "Tengo diabetes, creo.",
        "I work at Google (until Friday).",
        "I just love being charged twice 🙄",
        "I live in um Boston",
        "I work at at Walmart",
    ],
)
def test_what_the_user_does_not_plainly_assert_is_no_fact(said):
    assert memories(said) == []


@pytest.mark.parametrize(
    "said",
    [
        "Note: I live in Leeds.",
        "About me: I live in Leeds.",
        "Customer: I live in Boston.\nI live in Leeds.",
        "Imagine my surprise! I live in Leeds.",
        "I live in Leeds, I think you have the wrong address.",
        "I live in Leeds 🙄",
    ],
)
def test_the_users_own_label_or_aside_leaves_the_fact(said):
    assert memories(said) == ["Lives in Leeds."]


@pytest.mark.parametrize(
    ("said", "promises"),
    [
        ("Tell your landlord: I'll pay the rent by Friday.", []),
        ("Here's what you can say. I'll pay the rent by Friday.", []),
        ("Opción 1: te llamaré el lunes.", []),
        ("Good news: I'll refund the fee.", ["The agent promised to refund the fee."]),
        (
            "I'll refund you in 3–5 business days.",
            ["The agent promised to refund the user in 3–5 business days."],
        ),
    ],
)
def test_a_promise_is_the_agents_own_and_whole(said, promises):
    assert memories(said, Role.ASSISTANT) == promises
