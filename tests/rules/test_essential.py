import pytest

from memory_graph.rules.essential import is_essential


@pytest.mark.parametrize(
    "text",
    [
        "Is allergic to penicillin.",
        "Allergic to latex",
        "The user's son has a severe peanut allergy.",
        "Is lactose intolerant.",
        "Takes warfarin.",
        "Has type 1 diabetes.",
        "Es alérgica a la amoxicilina.",
        "Su hija es celíaca.",
        "Goes by Robin.",
        "Wants to be called Dr Osei.",
        "Prefiere que le llamen Robin.",
        "Prefers short answers.",
        "Wants replies in numbered steps.",
        "The user wants the assistant to always cite its sources.",
        "Always reply in Spanish.",
        "Quiere que el asistente responda en pasos numerados.",
    ],
)
def test_instructions_and_what_safety_rests_on_are_essential(text):
    assert is_essential(text)


@pytest.mark.parametrize(
    "text",
    [
        "Loves jazz.",
        "Has no allergies.",
        "Is no longer allergic to eggs.",
        "No es alérgico al polen.",
        "Works in diabetes research.",
        "Is writing a thesis about epilepsy.",
        "Has curly hair.",
        "Wants the agent to cancel the order.",
        "Wants answers about the missing parcel.",
        "Wants to be called back tomorrow.",
    ],
)
def test_other_facts_are_not(text):
    assert not is_essential(text)
