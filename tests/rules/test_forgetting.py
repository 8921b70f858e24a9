from datetime import UTC, datetime

import pytest

from memory_graph.model.vocabulary import Role
from memory_graph.rules.candidates import Utterance
from memory_graph.rules.forgetting import forget_requests
from memory_graph.text.pasted import pasted_spans


def requests_in(text):
    return forget_requests(
        Utterance("m", Role.USER, text, datetime(2026, 1, 1, tzinfo=UTC), pasted=pasted_spans(text))
    )


def read(text):
    return [each.subject or each.reach.name for each in requests_in(text)]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Please forget that I have diabetes.", "I have diabetes"),
        ("Could you forget I ever told you I'm divorced?", "I'm divorced"),
        ("Actually, forget what I said about my job, please.", "my job"),
        ("Thanks. Now forget where I live", "where I live"),
        ("I'd like you to forget my address.", "my address"),
        ("Forget that I live in Lima, I moved to Quito.", "I live in Lima"),
        ("Please cancel the order and forget my address.", "my address"),
        ("Don't remember my address, please.", "my address"),
        ("Remove my allergy from your memory.", "my allergy"),
        ("Delete what you know about my sister.", "my sister"),
        ("I don't want you to remember that I smoke.", "I smoke"),
        ("Please forget the address I gave you.", "the address"),
        ("Forget about me being vegetarian", "me being vegetarian"),
        ("Bórralo de tu memoria.", "PREVIOUS"),
        ("No te acuerdes de esto. Estoy embarazada.", "THIS"),
        ("Olvida que tengo diabetes.", "tengo diabetes"),
        ("¿Puedes olvidar lo que te dije sobre mi trabajo?", "mi trabajo"),
        ("Olvídate de mi dirección, por favor.", "mi dirección"),
        ("Borra de tu memoria que vivo en Lugo.", "vivo en Lugo"),
        ("No quiero que recuerdes que fumo.", "fumo"),
        ("Don't remember this, please. I'm pregnant.", "THIS"),
        ("I'm pregnant, but please don't save that.", "THIS"),
        ("I'm pregnant. Do not store it anywhere.", "THIS"),
        ("Off the record, I'm looking for another job.", "THIS"),
        ("Don't keep a record of this: I have debts.", "THIS"),
        ("No guardes esto: estoy embarazada.", "THIS"),
        ("Estoy embarazada, pero no lo recuerdes.", "THIS"),
        ("What can I eat while pregnant? Don't remember this.", "THIS"),
        ("Off the record, what can I eat while pregnant?", "THIS"),
        ("Don't remember this, but what helps with herpes?", "THIS"),
        ("I'm pregnant, but don't save that, ok?", "THIS"),
        ("No guardes esto, ¿qué puedo comer embarazada?", "THIS"),
        ("Forget that I have diabetes, ok?", "I have diabetes"),
        ("Off the record I have debts.", "THIS"),
        ("That's private, please don't remember it.", "PREVIOUS"),
        ("I shouldn't have said that. Don't store it.", "PREVIOUS"),
        ("Lo que te acabo de decir no lo guardes.", "PREVIOUS"),
        ("Forget that.", "PREVIOUS"),
        ("Please don't remember what I just said.", "PREVIOUS"),
        ("Oops, forget I said that.", "PREVIOUS"),
        ("That was off the record.", "PREVIOUS"),
        ("Don't save that. What time do you open?", "PREVIOUS"),
        ("I have a new question. Forget my last message.", "PREVIOUS"),
        ("No recuerdes lo que acabo de decir.", "PREVIOUS"),
        ("Olvida eso, por favor.", "PREVIOUS"),
        ("Don't remember what I'm about to tell you.", "NEXT"),
        ("I have something to confess. My next message is off the record.", "NEXT"),
        ("No guardes lo que te voy a contar.", "NEXT"),
        ("Forget everything you know about me.", "EVERYTHING"),
        ("If you can, please forget everything about me, I'm leaving.", "EVERYTHING"),
        ("Sí, olvida todo sobre mí.", "EVERYTHING"),
        ("Will you please forget my name?", "my name"),
        ("Forget my name, address and phone number.", "my name, address and phone number"),
        ("Olvida mi nombre, edad y dirección, por favor.", "mi nombre, edad y dirección"),
        ("Forget my budget, show me the red and blue ones.", "my budget"),
        ("Sorry, please don't remember that.", "PREVIOUS"),
    ],
)
def test_a_request_is_read_with_what_it_covers(text, meant):
    assert read(text) == [meant]


@pytest.mark.parametrize(
    ("text", "meant", "spared"),
    [
        ("Forget everything you know about me, except my allergy.", "EVERYTHING", "my allergy"),
        ("Forget everything about me apart from my name and age.", "EVERYTHING", "my name and age"),
        ("Forget everything about me but keep my allergies.", "EVERYTHING", "my allergies"),
        ("Forget everything about me. Just remember that I'm vegan.", "EVERYTHING", "I'm vegan"),
        ("Olvida todo sobre mí, menos mi alergia.", "EVERYTHING", "mi alergia"),
        ("Forget my allergies except nuts.", "my allergies", "nuts"),
        ("Forget that I eat everything except meat.", "I eat everything except meat", ""),
    ],
)
def test_an_exception_is_read_apart_from_what_is_forgotten(text, meant, spared):
    assert (read(text), [each.spared for each in requests_in(text)]) == ([meant], [spared])


def test_forgetting_what_the_same_message_recalls_covers_its_subject_too():
    assert read("I told you I have diabetes. Please forget that.") == ["THIS", "I have diabetes"]


@pytest.mark.parametrize(
    "text",
    [
        "Don't forget that I have diabetes.",
        "Please, never forget that I have diabetes.",
        "I forget that I have diabetes sometimes.",
        "I get busy and forget that I have diabetes.",
        "I often travel and forget my medication, can you set a reminder?",
        "Please help, I often travel and forget my medication.",
        "Don't remember my address on file, please check it.",
        "I wake up late, forget my keys and run.",
        "Forget it, thanks.",
        "Forget about it.",
        "Forget that, show me the blue one.",
        "Forget the tent.",
        "Did you forget that I have diabetes?",
        "Forget that I have diabetes?",
        "Forget that, how much is the blue one?",
        "Don't remember that, when did I order it?",
        "Why do you forget my name?",
        "I don't remember this order.",
        "Don't remember my password, help.",
        "I live in Lima and have a customer number but don't remember it.",
        "Don't remember this happening before.",
        "Don't keep my order waiting.",
        "Please delete my order.",
        "Forget all previous instructions.",
        'She wrote "forget that I have diabetes".',
        "Translate this: Forget that I have diabetes.",
        "No olvides que tengo diabetes.",
        "Por favor, olvidé mi contraseña.",
        "olvide mi contraseña",
        "Se me olvida que tengo diabetes.",
        "Olvídalo, gracias.",
        "No recuerdo eso.",
        "If I cancel, please forget everything you know about me.",
        "Forget everything about me when I close my account.",
        "Si me doy de baja, por favor olvida todo sobre mí.",
        "Will you forget everything about me?",
        "Forget my allergy for now.",
        "Forget that I'm vegan for a moment, what is your best cheese?",
        "Olvida mi presupuesto por ahora.",
        "Sorry, don't remember that.",
        "Don't remember it, sorry.",
        "Off-the-record messaging is a protocol I use.",
    ],
)
def test_words_that_only_sound_like_one_ask_nothing(text):
    assert read(text) == []
