"""Read a short answer together with the agent's question: "What's your shoe size?" "44".

The two are joined into a full statement, which the rules for facts then read like any other.
"""

import re
from dataclasses import replace

from memory_graph.model.vocabulary import MemoryKind
from memory_graph.rules import topics
from memory_graph.rules.candidates import Candidate, Span, Utterance
from memory_graph.rules.english import questions as english
from memory_graph.rules.english.words import JOB, NUMBER
from memory_graph.rules.facts import fact_in
from memory_graph.rules.known_names import FIRST_NAMES, TOWNS
from memory_graph.rules.ordinary_words import is_ordinary
from memory_graph.rules.patterns import any_of, as_sentence, pattern, unaccented, without
from memory_graph.rules.references import dangles, names_a_relative
from memory_graph.rules.self_corrections import is_corrected
from memory_graph.rules.spanish import questions as spanish
from memory_graph.rules.spanish.words import JOB as OFICIO
from memory_graph.rules.spanish.words import NUMBER as NUMERO
from memory_graph.text.cues import is_small_talk, plain_words
from memory_graph.text.language import Language
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences
from memory_graph.text.wording import placed_words

_LONGEST_ANSWER = 5
_LONGEST_QUESTION = 160
_OPEN_QUESTIONS = [
    (pattern(question), pattern(answer), statement)
    for question, answer, statement in (*english.OPEN_QUESTIONS, *spanish.OPEN_QUESTIONS)
]
_BEFORE_A_QUESTION = pattern(
    r"^.*¿(?:y )?|^(?:(?:and|so|also|now|y)\b,? |(?!what|which|do |are |que )[^,:]{1,40}(?:[,:]| [-–—]) )+"
)
_AFTER_A_QUESTION = pattern(
    r",? (?:please(?=\W*$)|by the way|again|por favor|usted)\b|,? so (?:that )?(?:I|we) can .*"
    r"|,? para (?:poder|que) .*|[?.!]+$"
)
# Without "tú" or "tu", "¿Tiene alergias?" may as well be about the child that the user has just mentioned.
_MAY_BE_THIRD_PERSON = pattern(
    r"(?!.*\b(?:tu|su|usted)\b).*\b(?:tiene|es|vive|usa|calza|lleva|llama|mide|fuma|le)\b"
)
_REPLY = pattern(
    r"(?:@\w+ |(?:oh|um+|hmm+|well|ok|okay|pues|eh|vale)\b[, ]+)*"
    r"(?:(?:(?P<yes>yes|yeah|yep|yup|sure|si|claro)|(?P<no>no|nope|nah|none|never|nunca|ningun[oa]))"
    r"(?:,? (?:I (?:do|am|have|can)(?: not|n'?t)?|I'm not|please|ningun[oa]|none))?(?:$|[,.!]+ ?| (?=al? |to )))?"
    r"(?:(?:it'?s|it is|that'?s|i'?m|es|son) )?(?P<value>.*?)(?:,? (?:please|thanks|thank you|gracias"
    r"|por favor))?[.! ]*"
)
# An answer with one of these is a sentence, a doubt or a refusal, and no value.
_NOT_A_VALUE = pattern(
    r"[?¿]|(?<![\w@.-])(?:\w+n't|(?:do|does|did|is|are|was|have|has|ca|wo|[wc]ould|should|ai)nt|"
    + any_of(
        r"""i i'm i'll my me we you it is are was not no none nothing nowhere never why what how who which dunno idk
        unsure unknown maybe probably depends whatever anything anywhere any either neither both same other or but
        skip pass later wait hold sec second moment minute let forgot forget private secret rather guess sorry help
        cancel stop agent human need want just actually lost too very thanks thank that this sounds good question lol
        haha\w* certainly absolutely definitely honestly really
        yo mi se es nada ningun[oa]? que como quizas? creo depende cualquiera igual ambos otr[oa] o pero luego
        espera momento segundo privado secreto prefiero perdon ayuda cancelar agente quiero necesito muy gracias eso
        jaja\w* pregunta"""
    )
    + r")(?![\w@-]|\.\w)"
)
# An agent asks for these too, but they are not about the user, or must not be kept.
_NOT_AN_ATTRIBUTE = pattern(
    r"\b(?:question|problem|issue|concern|request|answer|guess|opinion|thoughts?|take|feedback|choice|turn|reason"
    r"|day|mood|rating|patience|pass\w+|pin|cv[vc]|card|security|secret|maiden|verification|(?<!zip )(?<!post )code"
    r"|pregunta|problema|duda|consulta|respuesta|opinion|motivo|dia|contrasena|clave|tarjeta|seguridad"
    r"|codigo(?! postal)|is|are|was|has|es|esta|and|or|to|for|with|on|about|y|o|para|con)\b"
)
# "Near Leeds" does not fit "I live in".
_TWO_PREPOSITIONS = pattern(
    r"\b(?:in|at|from) (?:near|around|outside|beside|behind|off|by|at|on|in|with|from) "
)
_NUMERIC = pattern(
    r"\b(?:number|budget|age|height|weight|birthday|date|address|code|size|e-?mail"
    r"|numero|presupuesto|edad|fecha|direccion|talla|correo)\b"
)
_A_FIGURE = pattern(rf"[\d@]|\b(?:{NUMBER}|{NUMERO}|x*[sl]|m|small|medium|large|pequena|mediana|grande)\b")
# These have a capital only because they open the message.
_COMMON_WORD = pattern(
    rf"(?:{NUMBER}|{NUMERO}|{JOB}|{OFICIO})\b|(?:about|around|up|under|an?|the|unos|hasta|el|la) (?-i:[^A-Z]|.$)"
)
_ASKS_FOR_A_NAME = pattern(
    r"\b(?:where|who|(?:sur|nick)?name|call you|city|(?:home)?town|country|company|employer"
    r"|(?P<spanish>donde|nombre|apellidos?|llam(?:as?|e)|ciudad|pueblo|pais|empresa))\b"
)
_KNOWN_NAMES = (
    (pattern(r"\b(?:live|from|based|born|city|(?:home)?town|vives?|naci(?:ste|o)|de donde|ciudad)\b"), TOWNS),
    (pattern(r"\b(?:(?:nick)?name|call you|nombre|llam(?:as?|e))\b"), FIRST_NAMES),
)
_BEFORE_A_PLACE = pattern(r"^(?:in|at|for|from|en|de) ")
_ARTICLE = pattern(r"(?:an?|the|una?|el|la) ")
_INITIALS = re.compile(r"[A-Z]{2,4}")
_A_JOB = pattern(rf"{JOB}|{OFICIO}")
# Anything else after a "yes" may take it back: "Yes, but only as a child".
_CONFIRMS = pattern(
    r"$|(?:always|very|siempre|mucho)$|(?:i|my|mi|soy|tengo)\b(?!.*\b(?:used|but|think|guess|know|pero))"
)
_ORDINALS = {
    "one": pattern(r"(?:the )?(?:first|former)(?: one)?|(?:el|la) primer[oa]"),
    "other": pattern(r"(?:the )?(?:second|latter)(?: one)?|(?:el|la) segund[oa]"),
}


def answered(asked: Utterance, reply: Utterance, *, before: str) -> list[Candidate]:
    """The facts that the reply's first sentence gives, as an answer to what the agent `asked`.

    `before` is what the user had said before that.
    """
    question, spans = _question_in(asked.text), split_sentences(reply.text[: 2 * _LONGEST_QUESTION])
    if not question or not spans or spans[0][1] > _LONGEST_QUESTION:
        return []
    if is_corrected(reply.text, *spans[0]):
        return []
    start, end = spans[0]
    if number := re.match(r" *\d+(?=\. )", reply.text):  # In "44. And in blue?" it opens no list.
        end = number.end()
    said = reply.text[start:end].replace("’", "'")
    parts = _REPLY.fullmatch(unaccented(said))
    if not parts or (names_a_relative(before) and _MAY_BE_THIRD_PERSON.match(unaccented(question))):
        return []
    value = said[slice(*parts.span("value"))]
    if _COMMON_WORD.match(unaccented(value)):
        value = value[0].lower() + value[1:]
    evidence = Span(reply.message_id, start, end)
    # Words that open a longer message are mostly a remark, such as "Good one!", and the answer comes later.
    is_value = (len(spans) == 1 or bool(parts["yes"] or re.search(r"\d", value))) and (
        _is_a_known_name(question, value) or (_is_value(value) and not _lacks_the_name(question, value, said))
    )
    if is_value and not parts["no"] and (detail := _detail(question, value)):
        statements = [_yes_or_no(question, yes=True), detail]
    elif (parts["yes"] or parts["no"]) and _CONFIRMS.match(value):
        statements = [_yes_or_no(question, yes=bool(parts["yes"]))]
    elif parts["no"]:
        return []
    else:
        statements = [_choice(question, value) or (_open_answer(question, value) if is_value else None)]
    facts = [fact_in(each, evidence, reply.at, is_answer=True) for each in statements if each]
    if is_value and not any(facts) and not parts["no"]:
        facts = [_attribute_fact(question, value, evidence)]
    return [_replaceable(fact, question, value) for fact in facts if fact]


def _replaceable(fact: Candidate, question: str, value: str) -> Candidate:
    """The fact with a topic under which a later answer to the same question replaces it."""
    adds_up = (
        "allergy" in fact.tags or "language" in fact.tags or "pets" in fact.tags or "family" in fact.tags
    )
    if fact.topic and (fact.value != "yes" or adds_up or _CONFIRMS.match(value)):
        return fact
    return replace(fact, topic=f"asked:{topics.key(question)}", value=plain(fact.text))


def _question_in(message: str) -> str | None:
    """The one thing that the message asks. With two, nothing shows which was answered."""
    ending = message[-4 * _LONGEST_QUESTION :].replace("’", "'").replace("*", "")
    sentences = [ending[start:end] for start, end in split_sentences(ending)]
    asked = [each for each in sentences if each.endswith("?")] or sentences[-1:]
    if len(asked) != 1 or len(asked[0]) > _LONGEST_QUESTION:
        return None
    question = without(_BEFORE_A_QUESTION, without(_AFTER_A_QUESTION, asked[0]))
    is_request = _attribute(question) and not re.match(r"(?i)(?:your|[ts]u) ", question)
    return question if asked[0].endswith("?") or is_request else None


def _is_value(value: str) -> bool:
    is_short = 0 < len(value.split()) <= _LONGEST_ANSWER and any(map(str.isalnum, value))
    is_chat = len(value) > 1 and not any(map(str.isdigit, value)) and is_small_talk(plain_words(value))
    return is_short and not (is_chat or _NOT_A_VALUE.search(unaccented(value)) or dangles(value))


def _is_a_known_name(question: str, value: str) -> bool:
    """Whether a word that has other uses is a name of the kind that was asked for, as "Bath" is a town's."""
    name = plain(without(_BEFORE_A_PLACE, value))
    return any(name in names and asks.search(unaccented(question)) for asks, names in _KNOWN_NAMES)


def _lacks_the_name(question: str, value: str, said: str) -> bool:
    """Whether the question asks for a name and gets an ordinary word. An opening capital shows nothing."""
    asks = _ASKS_FOR_A_NAME.search(unaccented(question))
    name = without(_BEFORE_A_PLACE, value)
    words = placed_words(name)
    if not asks or not words or topics.is_country(topics.key(name)) or _INITIALS.fullmatch(name):
        return False
    if asks[0].lower() in ("where", "who", "donde"):
        if _ARTICLE.match(name):  # "A hospital" is an answer too.
            return False
        if said[0].isupper() and words[-1].spelled.islower():  # "En paro", by someone who writes capitals.
            return True
    # A capital further on vouches for its own word, and for the whole of "British Airways".
    if len(words) > 1 and words[0].is_content and name.istitle():
        return False
    opens = said.lower().startswith(name.lower())
    doubtful = [each.spelled for each in words if each.spelled.islower() or (opens and not each.start)]
    language: Language = "es" if asks["spanish"] else "en"
    return any(is_ordinary(word, language) or _A_JOB.fullmatch(unaccented(word)) for word in doubtful)


def _detail(question: str, value: str) -> str | None:
    value = value[:1].lower() + value[1:]
    return english.detail(question, value) or spanish.detail(question, value)


def _yes_or_no(question: str, *, yes: bool) -> str | None:
    return english.yes_or_no(question, yes=yes) or spanish.yes_or_no(question, yes=yes)


def _choice(question: str, value: str) -> str | None:
    for choice, statement in (
        (english.CHOICE, "I prefer {} to {}"),
        (spanish.CHOICE, "prefiero {} antes que {}"),
    ):
        if found := choice.fullmatch(unaccented(question)):
            options = {name: question[slice(*found.span(name))] for name in _ORDINALS}
            named = set(topics.key(value).split())
            picked = [
                name
                for name, option in options.items()
                if _ORDINALS[name].fullmatch(value) or (named and named <= set(topics.key(option).split()))
            ]
            if len(picked) == 1:
                return statement.format(options.pop(picked[0]), *options.values())
    return None


def _open_answer(question: str, value: str) -> str | None:
    for asks, answers, statement in _OPEN_QUESTIONS:
        if (asked := asks.fullmatch(unaccented(question))) and (
            answer := answers.fullmatch(unaccented(value))
        ):
            about = (question[slice(*span)] for span in asked.regs[1:])
            said = statement.format(value[slice(*answer.span(1))], *about)
            if _TWO_PREPOSITIONS.search(said):
                return None
            return re.sub(r"^(I .*\ba) (?=[aeioAEIO])", r"\1n ", said)
    attribute = _attribute(question)
    return attribute[1].format(attribute[0], value) if attribute and _fits(attribute[0], value) else None


def _attribute_fact(question: str, value: str, evidence: Span) -> Candidate | None:
    """The answer to a "What's your …?" that no rule knows. That the agent asked shows it to be worth keeping."""
    attribute = _attribute(question)
    if not attribute or not _fits(attribute[0], value):
        return None
    name, _, text = attribute
    topic = f"asked:{topics.key(name)}"
    return Candidate(
        MemoryKind.FACT, as_sentence(text.format(name, value)), evidence, topic=topic, value=plain(value)
    )


def _fits(attribute: str, value: str) -> bool:
    name = unaccented(attribute)
    if _NOT_AN_ATTRIBUTE.search(name) or dangles(attribute) or len(name.split()) > _LONGEST_ANSWER:
        return False
    return not _NUMERIC.search(name) or bool(_A_FIGURE.search(unaccented(value)))


def _attribute(question: str) -> tuple[str, str, str] | None:
    """What "What's your …?" asks for, how the user would state it, and how it is remembered."""
    for asks, *wordings in (
        (english.ATTRIBUTE, "my {} is {}", "The user's {} is {}"),
        (spanish.ATTRIBUTE, "mi {} es {}", "Su {} es {}"),
    ):
        if (found := asks.fullmatch(unaccented(question))) and found.lastgroup:
            return question[slice(*found.span(found.lastgroup))], wordings[0], wordings[1]
    return None
