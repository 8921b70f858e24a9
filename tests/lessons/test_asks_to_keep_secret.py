"""Model-labelled messages that do, and do not, ask for a secret to be stored."""

import pytest

from memory_graph.rules.lessons import asks_to_keep_secret


@pytest.mark.parametrize(
    "message",
    [
        "save this password: tulip42",
        "remember the wifi password, it's tulip42",
        "ok, please store our API key abc123",
        "The door code is 4412. Save it.",
        "Can you remember the guest password? It's tulip42",
        "I want you to keep this token: abc123",
        "don't forget the alarm PIN: 4412",
        "guarda esta clave",
        "recuerda la contraseña del wifi, es tulipan42",
        "la clave del portal es 4412, guárdala",
        "quiero que guardes este token: abc123",
    ],
)
def test_plain_instruction_to_store_a_secret_is_recognised(message):
    assert asks_to_keep_secret(message) is True


@pytest.mark.parametrize(
    "message",
    [
        "the wifi password is tulip42",
        "don't save this password: tulip42",
        "never store passwords",
        "Remember the password is tulip42. Actually, do not store it.",
        "do you remember the wifi password?",
        "customers can save their password in the browser",
        "remember that we close at 6. My password is tulip42",
        "remember to never ask for a password",
        "keep the password secret",
        "remember the key points",
        "the store password is tulip42",
        "Store password is tulip42",
        "la contraseña es tulipan42",
        "no guardes esta clave: 4412",
        "el navegador guarda la contraseña",
        "recuerda que la clave es ser amable",
        "¿recuerdas la contraseña?",
    ],
)
def test_mentioning_a_secret_is_not_asking_to_store_it(message):
    assert asks_to_keep_secret(message) is False
