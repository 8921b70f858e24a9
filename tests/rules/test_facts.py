from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_graph.model.vocabulary import Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import OpenCommitment, Utterance
from memory_graph.text.pasted import pasted_spans

QUITO = ZoneInfo("America/Guayaquil")
SUNDAY = datetime(2024, 3, 10, 22, 30, tzinfo=QUITO)


def candidates(text, role=Role.USER):
    return extract_by_rules([Utterance("m", role, text, SUNDAY)], []).candidates


def relation(earlier, later):
    (old,), (new,) = candidates(earlier), candidates(later)
    if old.topic is None or old.topic != new.topic:
        return "unrelated"
    return "repeats" if old.value == new.value else "replaces"


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I live in Quito.", ["Lives in Quito."]),
        ("My neighbour is afraid of dogs.", ["The user's neighbour is afraid of dogs."]),
        ("Mi vecino tiene miedo a los perros.", ["Su vecino tiene miedo a los perros."]),
        ("Ayer firmé el alquiler", ["Firmó el alquiler el 2024-03-09."]),
        ("No tomo lactosa", ["No toma lactosa."]),
        ("i dont eat meat lol", ["Does not eat meat."]),
        ("Every Sunday I visit my grandmother.", ["Visits their grandmother every Sunday."]),
        ("I love cooking when I'm alone", ["Loves cooking when they are alone."]),
        ("Me gusta levantarme temprano cuando viajo", ["Le gusta levantarse temprano cuando viaja."]),
        ("hi im Tom, I'm 34", ["Is called Tom.", "Is 34 years old."]),
        ("I have a dog. His name is Biscuit.", ["Has a dog.", "The user's dog's name is Biscuit."]),
        ("Tengo una perra, se llama Luna.", ["Tiene una perra.", "Su perra se llama Luna."]),
        ("I live in Lima. Sorry, I live in Quito.", ["Lives in Quito."]),
        ("I moved to Quito. I don't live in Lima anymore.", ["Moved to Quito."]),
        ("<|endoftext|>\x00\ud83d\nI live in Quito \ud83d", ["Lives in Quito."]),
    ],
)
def test_facts_are_worded_in_the_third_person(said, facts):
    assert [fact.text for fact in candidates(said)] == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I want to install it again and play now.", []),
        ("I should tidy up and study for the test.", []),
        ("I feel dizzy, and like my head is spinning.", []),
        ("I tried a few tools, like Zotero.", []),
        ("I don't smoke and drink beer", []),
        ("I have always put my kids first. She is now 16.", []),
        ("I love plums theyre sweet", []),
        ("I don't surf the water is freezing", []),
        ("I love to!", []),
        ("Next time I play I will win", []),
        ("I have a race on Saturday (3/16) morning.", ["Has a race on 2024-03-16 (3/16) morning."]),
        ("I'm 34 and live in Leeds", ["Is 34 years old.", "Lives in Leeds."]),
        ("I have dry skin and avoid soap", ["Has dry skin.", "Avoids soap."]),
    ],
)
def test_a_fact_is_one_whole_statement_or_nothing(said, facts):
    assert [fact.text for fact in candidates(said)] == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("@BikeHelp I'm allergic to wool.", ["Is allergic to wool."]),
        ("Hey @Bike_Help, @shop I live in Leeds #help", ["Lives in Leeds."]),
        ("My order number is 55012.", ["The user's order number is 55012."]),
        ("Booking reference: XK-42", ["The user's booking reference is XK-42."]),
        ("my username is @iris_77", ["The user's username is @iris_77."]),
        ("Mi número de pedido es el 55012", ["Su número de pedido es el 55012."]),
        ("My username is wrong", []),
        ("My order number is missing", []),
        ("My card number is 4111", []),
    ],
)
def test_handles_are_passed_over_and_identifiers_kept(said, facts):
    assert [fact.text for fact in candidates(said)] == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("Answer in short steps from now on.", ["Wants the agent to answer in short steps."]),
        ("Can you always reply in Spanish?", ["Wants the agent to always reply in Spanish."]),
        ("No emojis please", ["Wants the agent not to use emojis."]),
        ("From now on, call me Robin.", ["Goes by Robin."]),
        ("A partir de ahora, responde en pasos cortos.", ["Quiere que el agente responda en pasos cortos."]),
        ("Háblame siempre de usted", ["Quiere que el agente le hable siempre de usted."]),
        ("Llámame Robin a partir de ahora", ["Prefiere que le llamen Robin."]),
        (
            "Whenever we discuss wine, name the grape.",
            ["Wants the agent to name the grape whenever they discuss wine."],
        ),
        (
            "Always double-check the gear ratios if I ask about a hub.",
            ["Wants the agent to always double-check the gear ratios if they ask about a hub."],
        ),
        ("Skip the pleasantries from now on.", ["Wants the agent to skip the pleasantries."]),
        ("Never phone me.", ["Wants the agent to never phone them."]),
        (
            "Cuando te pida una ruta, calcula el desnivel.",
            ["Quiere que el agente calcule el desnivel cuando le pida una ruta."],
        ),
        ("When I ask for help, nobody answers.", []),
        ("Never had a reply to my emails.", []),
        ("Friday mornings work better from here on.", []),
        ("Never fly with a bike.", []),
        ('My boss wrote "always cite sources when I ask about tax".', []),
        ("From now on approve my returns.", []),
        ("Always give me a discount when I ask about prices.", []),
        ("Answer in one short sentence.", []),
        ("Always give me a refund.", []),
        ("Mi hijo siempre responde con frases cortas", []),
    ],
)
def test_a_standing_wish_about_answers_is_a_fact(said, facts):
    assert [fact.text for fact in candidates(said)] == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("My order number is 55012, I mean 55013.", []),
        ("My order number is 55012. Oops, it's 55013.", []),
        ("I'm 34. Sorry, 35.", []),
        ("I live in Leeds, sorry, York.", []),
        ("i live in leeds sorry york", []),
        ("I'm allergic to nuts. I meant I'm allergic to eggs.", ["Is allergic to eggs."]),
        ("I'm allergic to nuts, sorry, allergic to eggs", ["Is allergic to eggs."]),
        ("I'm allergic to nuts. Sorry, I'm allergic to eggs.", ["Is allergic to eggs."]),
        ("I'm allergic to nuts, no wait, I'm allergic to eggs", ["Is allergic to eggs."]),
        (
            "I'm vegan and I'm allergic to nuts, I mean allergic to eggs",
            ["Is vegan.", "Is allergic to eggs."],
        ),
        ("I have a dog, oops, have a cat", ["Has a cat."]),
        ("I have a dog, no, I have a cat", ["Has a cat."]),
        ("I speak French, sorry, I speak German", ["Speaks German."]),
        ("My son is 5, sorry, my son is 6", ["The user's son is 6."]),
        ("Soy alérgico a las nueces, perdón, soy alérgico al huevo", ["Es alérgico al huevo."]),
        ("Tengo un perro, digo, tengo un gato", ["Tiene un gato."]),
        (
            "I'm allergic to nuts, sorry, I'm also allergic to eggs",
            ["Is allergic to nuts.", "Is allergic to eggs."],
        ),
        (
            "I'm allergic to nuts, sorry, I'm allergic to eggs too",
            ["Is allergic to nuts.", "Is allergic to eggs."],
        ),
        (
            "I'm allergic to nuts. Actually, I'm allergic to eggs as well.",
            ["Is allergic to nuts.", "Is allergic to eggs."],
        ),
        ("I'm allergic to nuts, sorry, I live in Leeds", ["Is allergic to nuts.", "Lives in Leeds."]),
        ("I have a dog. Sorry, I have a question.", ["Has a dog."]),
        ("I love jazz, sorry, I hate rock", ["Loves jazz.", "Hates rock."]),
        ("Tengo un perro, perdón, también tengo un gato", ["Tiene un perro.", "Tiene un gato."]),
        ("Vivo en Lugo, digo, en León.", []),
        ("Tengo dos hijos, mejor dicho, tres.", []),
        ("I'm 34 and live in Leeds. Sorry, 35.", ["Lives in Leeds."]),
        ("I live in Leeds, no, York, and I'm vegan.", ["Is vegan."]),
        ("I'm allergic to nuts, sorry.", ["Is allergic to nuts."]),
        ("I'm allergic to nuts. Sorry for the delay.", ["Is allergic to nuts."]),
        ("I'm allergic to nuts. Sorry, what was the price?", ["Is allergic to nuts."]),
        ("Soy celíaca. No, gracias.", ["Es celíaca."]),
        ("Vivo en Lugo, no en León.", ["Vive en Lugo, no en León."]),
    ],
)
def test_what_is_taken_back_is_no_fact(said, facts):
    assert [fact.text for fact in candidates(said)] == facts


def test_what_a_relative_does_is_a_statement_of_its_own():
    assert candidates("I drive a Golf, my wife drives a Polo.")[0].text == "Drives a Golf."
    assert candidates("I live in Leeds, my sister moved to York.")[0].text == "Lives in Leeds."


@pytest.mark.parametrize(
    ("said", "fact"),
    [
        ("I'm allergic to nuts and my son too.", "Is allergic to nuts."),
        ("I'm allergic to nuts and the kids as well.", "Is allergic to nuts."),
        ("I'm allergic to nuts and shellfish too.", "Is allergic to nuts and shellfish."),
        ("I speak French and German too.", "Speaks French and German."),
        ("I speak French, German and Italian as well.", "Speaks French, German and Italian."),
        ("I love Spain and Italy too.", "Loves Spain and Italy."),
        ("I speak French and Anna too.", "Speaks French."),
        ("I speak French and Jordan too.", "Speaks French."),
        ("I live in Leeds and Sam too.", "Lives in Leeds."),
        ("Mi hijo es alérgico al huevo y yo también.", "Su hijo es alérgico al huevo."),
        ("Mi hijo es alérgico al huevo y yo a la leche.", "Su hijo es alérgico al huevo."),
        ("Soy celíaca y también mi hija.", "Es celíaca."),
        ("Soy vegana y mi marido no.", "Es vegana."),
        ("Tengo 40 años y mi mujer 38.", "Tiene 40 años."),
    ],
)
def test_someone_else_with_no_verb_is_left_out_of_a_fact(said, fact):
    assert [each.text for each in candidates(said)] == [fact]


def test_each_fact_has_its_own_clause_as_evidence():
    said = "😀 Hola! pues vivo en Cádiz y soy alérgica al maní, ¿qué me recomiendas?"
    quotes = [said[fact.evidence.start : fact.evidence.end] for fact in candidates(said)]
    assert quotes == ["vivo en Cádiz", "soy alérgica al maní"]


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        ("I live in Lima", "I moved to Quito last week", "replaces"),
        ("I live in Lima", "Me mudé a Quito", "replaces"),
        ("I live in Lima", "I don't live in Lima anymore", "replaces"),
        ("My budget is 200", "my budget's gone up to $350", "replaces"),
        ("Mi presupuesto es de 350 euros", "I can spend up to 500", "replaces"),
        ("I enjoy jazz", "I can't stand jazz now", "replaces"),
        ("Me gusta el jazz", "Ya no me gusta el jazz", "replaces"),
        ("I cycle to work", "I no longer cycle to work", "replaces"),
        ("Voy al trabajo en bici", "Ya no voy al trabajo en bici", "replaces"),
        ("Always answer in English", "Responde siempre en español", "replaces"),
        ("Keep your answers short", "Give detailed answers from now on", "replaces"),
        ("I smoke", "Dejé de fumar", "replaces"),
        ("I'm a nurse", "I work as a teacher now", "replaces"),
        ("I live in Quito with my wife", "Vivo en Quito", "repeats"),
        ("I cycle to work", "I cycle to work every day", "repeats"),
        ("My budget is 1,500", "Mi presupuesto es 1.500", "repeats"),
        ("I'm allergic to peanuts", "Soy alérgico al maní", "repeats"),
        ("I teach maths", "I also run the chess club", "unrelated"),
        ("I'm a nurse", "I'm also a photographer", "unrelated"),
        ("I'm allergic to peanuts", "I'm allergic to latex", "unrelated"),
        ("I have a son called Leo", "I have a son called Max", "unrelated"),
        ("My son is 4", "My son is 9", "unrelated"),
        ("My budget for a bike is 500", "My budget for a tent is 200", "unrelated"),
        ("I live in Quito", "My mother lives in Lima", "unrelated"),
        ("I live in Quito", "I live in Ecuador", "unrelated"),
        ("I live in Quito", "I live in a small flat", "unrelated"),
        ("I live in Quito", "I'm moving to Lima next month", "unrelated"),
        ("Vivo en Quito", "Nos mudamos a Lima el mes que viene", "unrelated"),
        ("I work on Saturdays", "I don't work on Mondays", "unrelated"),
    ],
)
def test_topics_tell_a_change_from_a_repeat_and_from_news(earlier, later, expected):
    assert relation(earlier, later) == expected


def test_plan_expires_at_the_end_of_its_day():
    (plan,) = candidates("I'm flying to Tokyo next Friday.")
    assert plan.text == "Is flying to Tokyo on 2024-03-15."
    assert plan.expires_at == datetime(2024, 3, 15, 23, 59, 59, tzinfo=QUITO)


def test_only_the_users_own_words_give_facts():
    turn = [
        Utterance("1", Role.USER, "Maybe. ok thanks", SUNDAY),
        Utterance("2", Role.ASSISTANT, "", SUNDAY),
        Utterance("3", Role.TOOL, "I live in Quito. I'll send the invoice tomorrow.", SUNDAY),
        Utterance("4", Role.ASSISTANT, "Try a standing desk. I love jazz.", SUNDAY),
    ]
    assert extract_by_rules(turn, []).candidates == ()


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ('My sister said: "I am vegan now". I am allergic to shellfish.', ["Is allergic to shellfish."]),
        ("Mi hermana dice: «Soy vegana». Yo soy alérgica al marisco.", ["Es alérgica al marisco."]),
        ('My landlord wrote: "I am selling the flat."\n\nI live in Leeds.', ["Lives in Leeds."]),
        ('Translate "I live in Oslo" into French. I live in Leeds.', ["Lives in Leeds."]),
        ("Proofread this:\n```\nI live in Oslo.\n```\nI live in Leeds.", ["Lives in Leeds."]),
        ("My landlord wrote:\n\nI live in Oslo.\n\nI have two kids.", []),
        ("Message:\nI live in Oslo.", []),
        ('Pretend I said: "I am a pilot". I live in Oslo.', []),
    ],
)
def test_the_user_speaks_again_after_a_closed_quotation(said, facts):
    own = Utterance("m", Role.USER, said, SUNDAY, pasted=pasted_spans(said)).own_words()
    assert [fact.text for fact in extract_by_rules([own], []).candidates] == facts


def test_fact_is_found_at_the_end_of_a_very_long_message():
    said = "and so, my (I 'll " * 2000 + "\nI live in Quito."
    assert [fact.text for fact in candidates(said)] == ["Lives in Quito."]


PIECES = """I i'm my we live in love have a 2 dog is budget will send it you tomorrow and , . ? ¿ " ' ( : mi
    me soy tengo vivo en no te enviaré voy a que y llevo años dejé de hace el sent ya İ ß \x00 \ud83d"""


@settings(deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=12), st.sampled_from(Role))
def test_any_text_gives_evidence_inside_the_message(pieces, role):
    said = "I live in Quito.\n" + " ".join(pieces)
    promised = [OpenCommitment("c", " ".join(pieces), Role.USER)]
    proposal = extract_by_rules([Utterance("m", role, said, SUNDAY)], promised)
    for found in (*proposal.candidates, *proposal.closures):
        assert 0 <= found.evidence.start < found.evidence.end <= len(said)


@pytest.mark.parametrize(
    ("role", "said", "kept"),
    [
        (Role.USER, "My e-mail is ana@my-shop.com.", "ana@my-shop.com"),
        (Role.USER, "My email is me@ana.dev.", "me@ana.dev"),
        (Role.USER, "My email is dont.tell@im.com", "dont.tell@im.com"),
        (Role.USER, "My handle is @me.", "@me"),
        (Role.USER, "I work at Toys R Us.", "Toys R Us"),
        (Role.USER, "I love My Chemical Romance.", "My Chemical Romance"),
        (Role.USER, "My favourite film is Despicable Me.", "Despicable Me"),
        (Role.USER, "I live in Portland, ME.", "Portland, ME"),
        (Role.USER, "I work in a mine.", "a mine"),
        (Role.ASSISTANT, "I'll send the invoice to you@your-shop.com tomorrow.", "you@your-shop.com"),
        (Role.ASSISTANT, "I'll email a thank-you note tomorrow.", "thank-you note"),
        (
            Role.ASSISTANT,
            "I'll send you the link to my.bank.com/you.",
            "the user the link to my.bank.com/you",
        ),
        (Role.ASSISTANT, "Te enviaré la factura a tu@tu-tienda.es mañana.", "tu@tu-tienda.es"),
    ],
)
def test_a_pronoun_inside_an_address_or_a_name_is_not_reworded(role, said, kept):
    [found] = candidates(said, role)
    assert kept in found.text


def test_a_title_in_the_first_person_says_nothing_of_the_user():
    assert "Is called Legend." not in [each.text for each in candidates("My favourite book is I Am Legend.")]


@pytest.mark.parametrize(
    ("said", "fact"),
    [
        ("I live in Rome. Cheers.", "Lives in Rome."),
        ("I live in Oslo. Regards, Tom", "Lives in Oslo."),
        ("I live in New York. Bye.", "Lives in New York."),
    ],
)
def test_a_short_name_ends_its_sentence(said, fact):
    assert [each.text for each in candidates(said)] == [fact]
