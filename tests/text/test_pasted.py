import pytest

from memory_graph.text.pasted import pasted_spans

MARKED = [
    "Can you help me answer this email from a client?\n\n⟦Hello,\nMy name is Petra. I have two kids.\nRegards⟧",
    "I run a bakery. A supplier sent this:\n\n⟦Dear Sam,\n\nI live in Oslo.\n\nBy the way, I am retiring.\n\n"
    "Best wishes,\nOla Berg\nNordfisk AS\n\nP.S. I have a boat.⟧\n\nI'm allergic to fish.",
    "¿Qué le contesto?\n\n⟦Estimada Ana:\nSoy Marta y vivo en Lugo.\nUn saludo,\nMarta⟧\n\nYo vivo en Cádiz.",
    "Was meinst du dazu?\n\n⟦Sehr geehrte Frau Roth,\nich wohne in Bonn.\nMit freundlichen Grüßen\nUwe⟧",
    "⟦Hi Sam,\nI live in Oslo.\nCheers,\nOla⟧\n\nWhat should I say?",
    "FYI\n\n⟦---------- Forwarded message ---------\nFrom: Ola <ola@example.com>\nSubject: Boat\n\nI live in Oslo.⟧",
    "⟦From: Ola\nSent: Monday\n\nI live in Oslo.\n\nI have a boat.⟧\n\nHow should I answer? I live in Porto.",
    "I live in Porto.\n\n⟦On 3 March 2026, Ola wrote:\n> I live in Oslo.⟧",
    "On Monday Ola wrote:\n⟦> I live in Oslo.\n> I have a boat.⟧\n\nI live in Porto.",
    "⟦<context>\nI am 190 cm tall.\n</context>⟧\nI am 160 cm tall. Will it fit?",
    '⟦<Search_Results n="1"><doc>I am tall.</doc></Search_Results>⟧\n<user_query>I am short.</user_query>',
    "⟦[DOC]I am tall.[/DOC]⟧ I am short.",
    "⟦Context:\nI am tall.\n\nI live in Denver.⟧\n\nQuestion: I am short. Will it fit?",
    "Context information is below.\n⟦-----\nI am tall.\n-----⟧\nI am short.",
    "⟦--- BEGIN REVIEW ---\nI am tall.\n--- END REVIEW ---⟧\nI am short.",
    "I use Linux.\n⟦```python\n# I live in Denver\n```⟧\nI work at Acme.",
    "Why does it fail?\n⟦~~~\nI live in Denver.⟧",
    "It breaks.\n⟦def bio():\n    # I live in Denver\n    return 1⟧\nI use Linux.",
    "Translate to French: ⟦I live in Denver. I have a dog.⟧",
    "I'm a nurse. Proofread this: ⟦I has three cats.⟧\n\nI live in Porto.",
    "Please translate this: ⟦I have a dog.⟧ By the way, I live in Porto.",
    "Could you summarise the following?\n\n⟦I grew up in Ohio.\n\nI have a farm.⟧",
    "Is this email a scam?\n\n⟦I am a prince, and I have ten million dollars.⟧",
    "Traduce esto al inglés: ⟦Vivo en Lugo.⟧",
    "Traduis en anglais : ⟦J'habite à Lyon.⟧",
    "请翻译：⟦我住在北京。⟧",
    "⟦I live in Denver.⟧\n\nCan you translate this into Dutch?",
    "My landlord texted me: ⟦I am moving to Spain.⟧",
    'My friend said ⟦"I live in Denver"⟧ but I live in Porto.',
    "Mi jefa dijo ⟦«tengo dos hijos»⟧ y yo no tengo.",
    "Look.\n⟦[3/4/26, 10:01] Ola: I live in Oslo⟧\nI live in Porto.",
    "My client sent me an email. Can you draft a reply?\n\n⟦My name is Laura Diaz. I work at Acme.⟧",
    "I got a letter from the bank.\nHow should I answer?\n⟦I am your new adviser.⟧",
    "Can you reply to this email? I'm in a hurry.\n\n⟦I work at Acme.⟧",
    "Got this from a client today.\n\n⟦I work at Acme.⟧\n\nWhat should I say?",
    "My client emailed me, can you draft a reply?\n\n⟦I work at Acme.⟧",
    "Please summarize.\n\n⟦I work at Acme.⟧",
    "Un cliente me ha escrito esto. ¿Qué le contesto?\n\n⟦Me llamo Luis y vivo en Sevilla. Tengo dos hijos.⟧",
    "Mi casero me mandó un mensaje. ¿Me ayudas a responder?\n\n⟦Vivo en Sevilla.⟧",
    *(
        f"{lead_in}:{gap}⟦I work at Acme. I have two kids.⟧"
        for gap in (" ", "\n\n")
        for lead_in in (
            "Here is Laura's email",
            "Her reply",
            "My client wrote to me this morning",
            "Look at what my cousin said on Facebook",
            "This is from my landlord",
            "Te paso el correo de Luis",
            "Mira lo que me mandó mi prima",
            "Te copio lo que me puso mi casero",
            "Esto es de mi jefa",
        )
    ),
    "⟦From: Laura <laura@acme.com>\nSubject: Hello\n\nHi Sam,\n\nThanks!\n\nI work at Acme.\n\nLaura⟧",
    "⟦From: Laura\nSubject: Hello\n\nThanks!\n\nI work at Acme.⟧",
    "⟦From: Laura\nSubject: Hello\n\nIt came. Thanks!\n\nI work at Acme.\n\nBest,\nLaura⟧\n\nI live in Leeds.",
    "Ola wrote:\n\n⟦Hi Sam, it came. Thanks!\n\nOla⟧\n\nI live in Leeds.",
    "Ola wrote:\n\n⟦Hi Sam,\nIt came.\nThanks!⟧\n\nI live in Leeds.",
    "Ola wrote:\n\n⟦Hi Sam,\n\nBy the way, I live in Oslo.⟧",
    "Resume este correo:\n\n⟦Hola Ana:\n\n¡Qué bien! Gracias.\n\nVivo en Sevilla.\n\nLuis⟧",
    "Resume este correo:\n\n⟦Hola Ana, trabajo en Telefónica. Por cierto, tengo dos hijos. Vivo en Sevilla.⟧",
    "Summarize this:\n\n⟦I work at Acme. Personally, I love jazz.⟧\n\nBy the way, I live in Leeds.",
    "Summarize this:\n⟦I work at Acme.⟧\nQuestion: I am short. Will it fit?",
    'My sister said: ⟦"Never again"⟧. I live in Leeds.',
]
OWN = [
    "I got your email about the delay.\n\nI live in Leeds, can you deliver on Friday?",
    "I got your email. How should I reply?\n\nI live in Leeds.",
    "I sent an email last week. Can you help me get an answer?\n\nI live in Leeds.",
    "My landlord sent me a letter. What are my rights?\n\nI live in Leeds.",
    "I got this jacket from my sister.\n\nI live in Leeds.",
    "Recibí tu correo sobre el retraso.\n\nVivo en Lugo, ¿podéis venir el viernes?",
    "My boss wrote that I should introduce myself:\n\nI live in Leeds.",
    "What I wrote on the form:\n\nI live in Leeds.",
    "Here's my answer: I live in Leeds.",
    "My wife's email: ana@example.com. I live in Leeds.",
    "My mum sent me a cake: I am allergic to nuts.",
    "I've just sent my details again:\n\nI live in Leeds.",
    "I recently wrote to the council. What should I say next?\n\nI live in Leeds.",
    "Please summarize.\n\n",
    "Te paso mis datos:\n\nVivo en Lugo.",
    "Mira lo que me pasó ayer: me mudé a Lugo.",
    "Hi,\n\nI live in Porto.\n\nI have two kids, and I work at Acme.\n\nKind regards,\nAna",
    "@shop\n\nDear team,\nI live in Porto.\nThanks",
    "Here is some background about me:\n\nI live in Porto.\n\nI have two kids.",
    "My situation: I live in Porto.",
    "Context: I am a nurse.",
    "Name: Ana\nEmail: ana@example.com\nCity: Porto",
    "To summarise: I live in Porto.",
    "Let me rephrase: I am vegan.",
    "In reply to your question: I live in Porto.",
    "As I said: I am vegan.",
    "I am a translator: I work from home.",
    "Can you help me reply to this email? I live in Porto.",
    'My favourite song is "I Will Survive", and my dog is called "Rex".',
    'My screen is 27" wide and I am 5\'11" tall.',
    "I'm at my parents' house and it's cold.",
    "<p>I live in <b>Porto</b>.</p>",
    "I need:\n- a tent\n- a stove (gas)\n>5 litres of water",
    "I live in Porto.\n\n---\n\nI have two kids.",
]


@pytest.mark.parametrize("marked", [*MARKED, *OWN])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_pasted_text_is_told_from_the_writers_own(marked, line_end):
    marked = marked.replace("\n", line_end)
    text = marked.replace("⟦", "").replace("⟧", "")

    for start, end in reversed(pasted_spans(text)):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"

    assert text == marked
