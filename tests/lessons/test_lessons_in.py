"""Model-labelled messages from a manager, with the notes that each should give."""

from datetime import UTC, datetime

import pytest

from memory_graph.rules.lessons import Lesson, lessons_in

SAID_AT = datetime(2025, 3, 12, 10, tzinfo=UTC)


def notes(message):
    return [lesson.text for lesson in lessons_in(message, SAID_AT)]


def table(rows):
    """Each row is a message, then its notes, with bars between."""
    cases = [row.strip().split(" | ") for row in rows.strip().splitlines()]
    return [(message, expected) for message, *expected in cases]


def lines(rows):
    return [row.strip() for row in rows.strip().splitlines()]


SEVERAL_POLICIES = table("""
    shipping is free and returns take 5 days | Shipping is free. | Returns take 5 days.
    kids under 5 eat free and we have a vegan menu | Kids under 5 eat free. | We have a vegan menu.
    we sell bikes and tents and delivery costs 4 euros | We sell bikes and tents. | Delivery costs 4 euros.
    we ship daily and refunds and exchanges are free | We ship daily. | Refunds and exchanges are free.
    we take cards; we don't take cheques | We take cards. | We don't take cheques.
    we open at 9, parking is free, and dogs are welcome | We open at 9. | Parking is free. | Dogs are welcome.
    be brief and never use emojis | Be brief. | Never use emojis.
    we accept cards and don't take cheques | We accept cards. | We don't take cheques.
    on Monday we open at 9 and on Friday we open at 10 | On Monday we open at 9. | On Friday we open at 10.
    parking is free and if it rains, we lend umbrellas | Parking is free. | If it rains, we lend umbrellas.
    We close at 6. Students get 10% off. | We close at 6. | Students get 10% off.
    el envío es gratis y aceptamos PayPal | El envío es gratis. | Aceptamos PayPal.
    vendemos bicis y cascos y no hacemos envíos | Vendemos bicis y cascos. | No hacemos envíos.
    sé breve y nunca uses emojis | Sé breve. | Nunca uses emojis.
    abrimos a las 9, la garantía dura dos años | Abrimos a las 9. | La garantía dura dos años.
    no fiamos y además el parking cuesta 2 euros | No fiamos. | El parking cuesta 2 euros.
""")


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (
            "we are shut on public holidays and refunds go only through email, not by phone",
            ["We are shut on public holidays.", "Refunds go only through email, not by phone."],
        ),
        (
            "cerramos los días festivos y los reembolsos se tramitan solo por correo electrónico, "
            "no por teléfono",
            [
                "Cerramos los días festivos.",
                "Los reembolsos se tramitan solo por correo electrónico, no por teléfono.",
            ],
        ),
        *SEVERAL_POLICIES,
    ],
)
def test_each_policy_gets_its_own_note(message, expected):
    assert notes(message) == expected


@pytest.mark.parametrize(
    "note",
    lines("""
    We sell bikes and tents.
    We open on Monday and Tuesday.
    We sell bikes and repair kits.
    Refunds and exchanges go through email.
    We cover packaging and shipping costs for members.
    If the box is damaged and the customer has a photo, we send a new one.
    We refund when the item is unused and the tag is on.
    If a customer is angry, apologise and offer a call.
    On Sundays we open at 10 and we close at 2.
    We sell bikes and tents that are made in Spain.
    We offer gift wrapping and it costs 5 euros.
    Spend 50 euros and shipping is free.
    Shipping is free, but only in Spain.
    Always ask for the budget first.
    Always say hello.
    Thank customers for waiting.
    Do not promise delivery dates.
    When in doubt, offer a call.
    We offer personal training.
    Test rides are free.
    Free shipping over 50 euros.
    No refunds on sale items.
    It is forbidden to smoke on the terrace.
    Right of withdrawal lasts 14 days.
    iPhones have a two-year warranty.
    Vendemos bicis y tiendas de campaña.
    Abrimos lunes y martes.
    Vendemos plantas y ramos de novia.
    Si el paquete llega roto y el cliente tiene fotos, enviamos otro.
    Los sábados abrimos a las 10 y cerramos a las 2.
    Los cambios y las devoluciones son gratis.
    Ofrecemos montaje y cuesta 20 euros.
    Pregunta siempre por el presupuesto.
    Cuando el cliente se queje, ofrece una llamada.
    No aceptamos cheques.
    Es obligatorio reservar.
    El local está en la calle Mayor y tiene terraza.
    Son gratis las devoluciones.
    This is a family business.
    Se aceptan mascotas.
    Trata a los clientes de usted.
    """),
)
def test_one_clean_policy_is_kept_as_it_is(note):
    assert notes(note) == [note]


@pytest.mark.parametrize(
    ("message", "expected"),
    table("""
    ok so we close at 6 | We close at 6.
    remember that returns are free | Returns are free.
    FYI we don't ship to Norway | We don't ship to Norway.
    actually, returns are accepted for 14 days | Returns are accepted for 14 days.
    correction: we open at 10 | We open at 10.
    Hi! Please remember to ask for the order number, thanks | Ask for the order number.
    no, that's wrong, delivery takes 3 days | Delivery takes 3 days.
    I want you to always sign off as Max | Always sign off as Max.
    we close at 6, ok? | We close at 6.
    Parking is free, what else do you need? | Parking is free.
    great job, one more thing: dogs are welcome | Dogs are welcome.
    recuerda que cerramos en agosto | Cerramos en agosto.
    ojo, no enviamos a Canarias | No enviamos a Canarias.
    vale, pues ten en cuenta que el envío tarda 3 días | El envío tarda 3 días.
    corrección: abrimos a las 10 | Abrimos a las 10.
    ¡Hola! Por cierto, aceptamos Bizum, ¿vale? | Aceptamos Bizum.
    a partir de ahora tutea a los clientes | Tutea a los clientes.
    """),
)
def test_lead_ins_and_sign_offs_are_left_out(message, expected):
    assert notes(message) == expected


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("A few things:\n- we close at 6\n- no pets", ["We close at 6.", "No pets."]),
        ("1. Be polite\n2) Never swear", ["Be polite.", "Never swear."]),
        ("We sell:\n* bikes\n* tents", ["We sell: bikes, tents."]),
        (
            "Shipping:\n- Spain 5 euros\n- France 9 euros\nWe close at 6",
            ["Shipping: Spain 5 euros.", "Shipping: France 9 euros.", "We close at 6."],
        ),
        (
            "If a parcel is lost:\n- apologise\n- send a new one",
            ["If a parcel is lost: apologise, send a new one."],
        ),
        ("Apunta esto:\n• cerramos a las 8\n• no hay wifi", ["Cerramos a las 8.", "No hay wifi."]),
        (
            "Horario:\nlunes de 9 a 5\nsábado de 10 a 2",
            ["Horario: lunes de 9 a 5.", "Horario: sábado de 10 a 2."],
        ),
    ],
)
def test_list_items_keep_the_heading_they_need(message, expected):
    assert notes(message) == expected


@pytest.mark.parametrize(
    "message",
    lines("""
    We offer gift wrapping. It costs 5 euros.
    We rent tents. They must come back dry. Otherwise we charge 20 euros.
    Shipping is free. Except to the islands.
    We have discount codes. Never share them.
    We open at 9 and close at 6. No wait, 10.
    We close at 6. Do not accept orders after that.
    We have a loyalty card. Customers get it at the till.
    Tenemos tarjeta de socio. Se pide en caja.
    Do we ship to France? Yes, it costs 9 euros.
    Ofrecemos envoltorio de regalo. Cuesta 5 euros.
    Alquilamos tiendas. Eso incluye las piquetas.
    El envío es gratis. Solo en la península.
    """),
)
def test_sentence_that_leans_on_the_last_is_joined_to_it(message):
    assert lessons_in(message, SAID_AT) == [Lesson(message, 0, len(message))]


@pytest.mark.parametrize(
    ("message", "expected"),
    table("""
    we are closed tomorrow | We are closed on 2025-03-13.
    la oferta dura hasta mañana | La oferta dura hasta el 2025-03-13.
    """),
)
def test_relative_dates_become_absolute(message, expected):
    assert notes(message) == expected


@pytest.mark.parametrize(
    "message",
    lines("""
    What is our refund policy?
    what time do we open
    do you know the prices
    Good morning!
    thanks, that's all for today
    Great job, you're learning fast
    I'm going to teach you a few things about the shop
    let's start the training
    tell me what you have learned so far
    That's wrong.
    I think that covers everything
    we'll continue tomorrow
    Don't do that
    creo que con eso basta
    forget what I just said
    It costs 5 euros.
    ¿A qué hora cerramos?
    cuál es el horario
    hola, buenos días
    muy bien, gracias
    perfecto, eso es todo por hoy
    te voy a enseñar unas cosas
    vamos a empezar el entrenamiento
    dime qué sabes de los envíos
    Cuesta 5 euros.
    👍
    """),
)
def test_talk_that_teaches_nothing_gives_no_note(message):
    assert notes(message) == []


def test_span_counts_code_points_and_leaves_out_the_lead_in():
    message = "🙂 ojo, cerramos en agosto y el envío es gratis"
    spans = [message[lesson.start : lesson.end] for lesson in lessons_in(message, SAID_AT)]
    assert spans == ["cerramos en agosto", "el envío es gratis"]


@pytest.mark.parametrize(
    ("message", "expected"),
    table("""
    the wifi password is Tulip!42! | The wifi password is Tulip!42!
    save this password: okay_Then9 | Save this password: okay_Then9
    help@example.com is our address | help@example.com is our address.
    """),
)
def test_passwords_and_addresses_keep_their_exact_characters(message, expected):
    assert notes(message) == expected


@pytest.mark.parametrize("message", ["", " \n", ":", "- \n- ", "ok " * 500, "\x00\ud800", "and, and; y"])
def test_message_with_no_content_gives_no_note(message):
    assert notes(message) == []
