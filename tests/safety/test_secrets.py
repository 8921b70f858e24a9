from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.safety_filters import filled
from memory_graph.safety.secrets import find_secrets, is_doubtful

KEY_BODY = "{dashes:5}BEGIN EC PRIVATE{spaces:1}KEY{dashes:5}\n{b64:64}\n{b64:40}"


def found(text):
    return [(text[each.start : each.end], each.kind) for each in find_secrets(text)]


@pytest.mark.parametrize(
    ("sentence", "template", "kind"),
    [
        ("🔑 Use %s, thanks.", "ghp_{alnum:36}", "API key"),
        ("Mi clave de API es %s.", "{hex:32}", "API key"),
        ("export SERVICE_TOKEN=%s", "{alnum:40}", "API key"),
        ("It sent %s.", "eyJ{alnum:20}.eyJ{alnum:30}.{alnum:43}", "access token"),
        ("Authorization: Bearer %s", "{alnum:30}", "access token"),
        ("postgres://app:%s@db.example.com/shop", "p@{alnum:9}", "password"),
        ("Here:\n%s\nIs it valid?", KEY_BODY + "\n{dashes:5}END EC PRIVATE KEY{dashes:5}", "private key"),
        ("Here:\n%s\nIs it valid?", KEY_BODY, "private key"),
        ("My password is %s and I live in Quito.", "Maple{digits:3}!", "password"),
        ("Su contraseña es %s.", "mariposa", "password"),
        ("Su contrasen\u0303a es %s.", "Ñandú{digits:2}", "password"),
        ('The password is "%s".', "open the pod bay", "password"),
        ("My kitchen password is %s", "Otter{digits:4}", "password"),
        ("%s is my password", "Otter{digits:4}", "password"),
        ("Mi PIN es %s, vivo en el 1204.", "{digits:4}", "PIN"),
        ("El código de verificación es %s.", "{digits:3} {digits:3}", "access code"),
        ("Mi PIN es el %s", "{digits:4}", "PIN"),
        ("El código de la alarma es el %s", "{digits:4}", "access code"),
        ("Mi contraseña es el %s.", "{digits:6}", "password"),
        ("I changed my password to %s.", "sunflower", "password"),
        ("Cambié la contraseña por %s.", "mariposa", "password"),
        ("I want to change my password to %s.", "bluebanana", "password"),
        ("The password is %s for the guest wifi.", "sunflower", "password"),
        ("The password is %s on the router.", "bluebanana", "password"),
        ("The thing is I think my password is %s.", "sunflower", "password"),
        ("The last time I checked my password was %s.", "Otter{digits:4}", "password"),
        ("cvv %s", "{digits:3}", "card security code"),
        ("Charge %s 12 29 please", "{card:4}", "card number"),
    ],
)
def test_finding_covers_the_value_alone(sentence, template, kind):
    value = filled(template)
    assert found(sentence % value) == [(value, kind)]


@pytest.mark.parametrize("gap", [" ", "-", ".", " - ", "\u00a0"])
def test_card_is_found_however_it_is_spaced(gap):
    digits = filled("{card:51}")
    card = gap.join(digits[place : place + 4] for place in range(0, 16, 4))
    assert found(f"Pay with {card}.") == [(card, "card number")]


def test_number_with_a_wrong_check_digit_is_a_card_only_when_called_one():
    digits = filled("{card:4}")
    mistyped = digits[:-1] + str((int(digits[-1]) + 1) % 10)
    assert found(f"It says {mistyped}") == []
    assert found(f"My card number is {mistyped}") == [(mistyped, "card number")]


def test_old_and_new_passwords_are_both_found():
    old, new = filled("Fig{digits:4}"), filled("Plum{digits:4}")
    assert found(f"I changed my password from {old} to {new}.") == [(old, "password"), (new, "password")]


@pytest.mark.parametrize(
    "text",
    [
        "I need to reset my password to login.",
        "I had to change my password to continue.",
        "The wifi password is upstairs on the fridge.",
        "The only place I keep my password is Bitwarden.",
        "The last time I changed my password was Tuesday.",
        "The problem with my password is Safari.",
        "Quiero cambiar la contraseña por correo.",
        "El sitio donde guardo mi contraseña es Bitwarden.",
        "Olvidé mi PIN y mi teléfono es el 612345678.",
    ],
)
def test_where_when_and_why_are_no_secret(text):
    assert found(text) == []


@pytest.mark.parametrize("word", ["login", "upstairs", "Safari", "mediodía"])
def test_any_known_word_is_doubtful(word):
    assert is_doubtful(word)


PIECES = [
    "password",
    "clave",
    " is ",
    "PIN",
    ":",
    '"',
    " ",
    "4111",
    "x9Y",
    "://",
    "@",
    "İ",
    "²",
    "\ud83d",
    "\0",
]


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
def test_findings_are_ordered_spans_of_any_text(text):
    findings = find_secrets(text)
    assert all(0 <= each.start < each.end <= len(text) for each in findings)
    assert all(one.end <= two.start for one, two in pairwise(findings))


@pytest.mark.parametrize(
    "said",
    [
        "I got the code SAVE20",
        "I got the code XMAS25, can I still use it?",
        "You sent me the code WELCOME10 last week",
        "I received the code SUMMER2024 in your newsletter",
        "I just got code FREESHIP50 by email",
        "You texted me the code TAKE15OFF",
        "I got the code X7K2P9 for 20% off",
        "I received a coupon, the code is K8M2Q4",
        "Me llegó el código VERANO20",
        "Recibí el código HOLA15 por correo",
        "Me mandaron el código 7GH2K9 para un descuento",
    ],
)
def test_a_shops_offer_is_no_secret(said):
    assert found(said) == []


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        ("I got the code %s", "482913"),
        ("I got the code %s", "X7K2P9"),
        ("I got the code %s", "KXQZ42"),
        ("You texted me the code %s", "G-482913"),
        ("I got the code %s, is there a discount?", "482913"),
        ("I got the code %s to log in", "TIGER42"),
        ("I got the code %s for the door", "HOUSE42"),
        ("I got the code %s to verify my discount", "X7K2P9"),
        ("My verification code is %s", "SAVE20"),
        ("Me llegó el código %s", "739201"),
        ("Me enviaron el código %s por SMS", "4F7K2M"),
        ("Me llegó el código %s de verificación", "739201"),
        ("Me llegó el código %s para iniciar sesión", "LUNA42"),
    ],
)
def test_a_code_that_may_give_access_is_a_secret(sentence, code):
    assert found(sentence % code) == [(code, "access code")]
