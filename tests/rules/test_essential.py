from datetime import UTC, datetime

import pytest

from memory_graph.model.vocabulary import Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance
from memory_graph.rules.essential import is_essential
from memory_graph.rules.fact_topics import topic_of
from memory_graph.rules.topics import answers_differ

NOW = datetime(2026, 3, 10, tzinfo=UTC)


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
        "No come maní porque es alérgica.",
        "Does not eat peanuts because she is allergic.",
        "Cannot eat peanuts because of an allergy.",
        "Does not eat nuts due to a severe allergy.",
        "No come marisco por una alergia.",
        "Doesn't drink and takes warfarin.",
        "No fuma y es diabética.",
        "Is not diabetic but asthmatic.",
        "Is diabetic but not asthmatic.",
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
        "Is not diabetic and not asthmatic.",
        "No es celíaca ni diabética.",
        "No fuma pero tampoco es asmática.",
        "Has no allergies and asthma.",
        "Has not been diagnosed as diabetic.",
        "Eats peanuts because she is not allergic.",
        "Avoids milk, but not because of an allergy.",
        "Evita la leche, pero no por alergia.",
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


def wish(said):
    [found] = extract_by_rules([Utterance("m", Role.USER, said, NOW)], []).candidates
    return found.topic, found.value


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Never use emojis.", "From now on, use emojis."),
        ("Always cite your sources.", "Never cite sources."),
        ("From now on, reply in numbered steps.", "From now on, write in plain paragraphs instead."),
        ("Always use metric units.", "Going forward, use imperial units."),
        ("Always give prices in euros.", "From now on give me prices in dollars."),
        ("Always reply in French.", "Please stop replying in French."),
        ("Always answer in English.", "A partir de ahora, responde en español."),
        ("Háblame siempre de usted.", "Tutéame."),
        ("No uses emojis.", "A partir de ahora usa emojis."),
        ("Be brief when I ask about prices.", "Give detailed answers when I ask about prices."),
        ("I'd prefer it if you answer in French when I ask.", "Answer in English when I ask."),
        ("Call me Robin.", "From now on, call me Sam."),
        ("Call me Robin.", "Don't call me Robin."),
        ("Call me Robin.", "Please don't call me Robin anymore."),
        ("Call me Robin.", "Stop calling me Robin."),
        ("Call me Robin.", "Never call me Robin."),
        ("Call me Robin.", "I don't go by Robin anymore."),
        ("Call me Robin.", "I don't like being called Robin."),
        ("Call me Robin.", "Don't call me Robin, call me Sam."),
        ("Llámame Robin.", "No me llames Robin."),
        ("Llámame Robin.", "Ya no me llames Robin."),
        ("Llámame Robin.", "Deja de llamarme Robin."),
        ("Don't call me Robin.", "Call me Robin."),
        ("Always call me sir.", "Don't call me sir."),
        ("Don't use emojis.", "You can use emojis again."),
        ("Don't use emojis.", "You can use emojis now."),
        ("Don't use emojis.", "Feel free to use emojis again."),
        ("Don't use emojis.", "Go back to using emojis."),
        ("Don't use emojis.", "Start using emojis again."),
        ("No uses emojis.", "Ya puedes usar emojis."),
        ("No uses emojis.", "Puedes volver a usar emojis."),
        ("No uses emojis.", "Vuelve a usar emojis."),
        ("You can use emojis again.", "Don't use emojis."),
        ("Never use bullet points.", "You may use bullet points again."),
        ("Always answer in Spanish.", "You can stop answering in Spanish."),
        ("Always answer in Spanish.", "You don't have to answer in Spanish anymore."),
        ("Always answer in Spanish.", "Don't answer in Spanish anymore."),
        ("Always answer in Spanish.", "Go back to answering in English."),
        ("Always be formal.", "No need to be formal anymore."),
        ("Háblame siempre de usted.", "Ya no tienes que hablarme de usted."),
        ("Responde siempre en inglés.", "Ya no hace falta que respondas en inglés."),
        ("Responde siempre en inglés.", "Ya no respondas en inglés."),
        ("Always answer in French, not English.", "Please, always answer in English."),
        ("Always answer in French, no matter what.", "Responde siempre en español, no en francés."),
        ("Always answer in French, even if I write in English.", "Always answer in English."),
        ("Always keep your answers short.", "From now on, give me detailed explanations."),
        ("Always keep your answers short and simple.", "From now on, give me much more detailed answers."),
        ("Always be clear and concise.", "From now on, explain in detail."),
        ("Always answer briefly and in Spanish.", "From now on, answer in English."),
        ("Always reply in short bullet points.", "From now on, reply in paragraphs."),
        ("Respóndeme siempre de forma breve.", "A partir de ahora dame explicaciones detalladas."),
        ("Responde siempre brevemente y en inglés.", "A partir de ahora responde en español."),
    ],
)
def test_a_later_wish_conflicts_with_an_earlier(earlier, later):
    (topic, value), (later_topic, later_value) = wish(earlier), wish(later)

    assert topic == later_topic is not None
    assert answers_differ(value, later_value)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Be brief when I ask about prices.", "Give detailed answers when I ask about sizes."),
        ("Always keep answers short.", "Always give detailed error messages."),
        ("Always give detailed timelines.", "Always give detailed error messages."),
        ("Always answer in French.", "Always write my code comments in English."),
        ("Always put examples before explanations.", "Always put examples after explanations."),
        ("Always keep email replies short.", "Always give detailed answers."),
        ("Always give prices in euros and distances in miles.", "Always give prices in dollars."),
        ("Be brief when I write in Spanish.", "Always answer in English when I write."),
        ("Never mention politics.", "Never mention politics, religion or football."),
        ("Always include sources, prices and dates.", "Always include sources, links and photos."),
        ("Always include sources.", "Always include sources, as well as links."),
        ("Nunca menciones política.", "Nunca menciones política, religión ni fútbol."),
    ],
)
def test_wishes_about_different_things_both_hold(one, other):
    assert wish(one)[0] != wish(other)[0]


def test_a_wish_and_a_ban_in_one_message_are_both_kept():
    said = Utterance("m", Role.USER, "Always reply in numbered steps. Never use bullet points.", NOW)

    assert [each.value for each in extract_by_rules([said], []).candidates] == ["steps", "not bullets"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("The user wants the assistant to reply in French.", "Always answer in French."),
        ("Wants the agent not to use emojis.", "Never use emojis."),
        ("Quiere que el agente responda en inglés.", "Always answer in English."),
    ],
)
def test_a_wish_that_a_caller_worded_has_the_same_topic(text, said):
    assert topic_of(text, NOW) == wish(said)


def test_a_request_that_only_mentions_the_future_is_no_wish():
    said = Utterance("m", Role.USER, "Can you give me a plan to save money in the future?", NOW)

    assert extract_by_rules([said], []).candidates == ()


@pytest.mark.parametrize(
    "text",
    [
        "Explain why my code never finishes.",
        "Explícame por qué siempre tengo sueño.",
        "Explain how to stop smoking.",
        "Explain how to avoid burnout in the future.",
        "Explain why the editor freezes when I type.",
        "Give me a list of the best films ever.",
        "Recommend a film I have never seen.",
        "Suggest a place that is always sunny.",
        "Summarize Never Let Me Go.",
        "Write a short poem about never giving up.",
        "Recomienda una película que nunca haya visto.",
        "Dame una lista de trucos para dejar de fumar para siempre.",
        "Summarize the survey responses in bullet points.",
        "Summarize every response in the survey.",
        "Write three short answers for my interview.",
        "Write short answers for my interview.",
        "Give me the answers in a table.",
        "Dame las respuestas en una tabla.",
        "Escribe tres respuestas cortas para mi entrevista.",
    ],
)
def test_a_request_for_this_once_is_no_wish(text):
    assert extract_by_rules([Utterance("m", Role.USER, text, NOW)], []).candidates == ()


@pytest.mark.parametrize(
    ("text", "topic", "value"),
    [
        ("Could you please always answer in French.", "answers:language", "french"),
        ("Answer in French, always.", "answers:language", "french"),
        ("Answer in French by default.", "answers:language", "french"),
        ("Respóndeme en francés siempre.", "answers:language", "french"),
        ("Quiero que siempre respondas en francés.", "answers:language", "french"),
        ("Deja de responder en francés.", "answers:language", "not french"),
        ("Keep the answers short.", "answers:length", "short"),
        ("Give me short answers.", "answers:length", "short"),
        ("Dame respuestas cortas.", "answers:length", "short"),
        ("Use bullet points in your answers.", "answers:layout", "bullets"),
    ],
)
def test_a_wish_stands_when_its_own_verb_is_for_always(text, topic, value):
    assert wish(text) == (topic, value)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Call me Robin.", "Don't call me Rob."),
        ("Always reply in numbered steps.", "You can use bullet points again."),
        ("Always answer in French.", "You don't have to answer in Spanish anymore."),
    ],
)
def test_lifting_one_wish_leaves_another(earlier, later):
    assert not answers_differ(wish(earlier)[1], wish(later)[1])


@pytest.mark.parametrize(
    "said",
    [
        "You can try again.",
        "Can you explain that again?",
        "You can show the list again.",
        "You can book tables again.",
        "You can explain photosynthesis again.",
        "You can call me again.",
        "Go back to step 2.",
        "Don't call me tomorrow.",
        "Don't call Robin.",
        "No me llames mañana.",
        "Ya no vendes tablas.",
        "Ya no hablas en inglés.",
        "Vuelve a explicar los pasos.",
    ],
)
def test_a_request_for_now_lifts_no_wish(said):
    assert extract_by_rules([Utterance("m", Role.USER, said, NOW)], []).candidates == ()
