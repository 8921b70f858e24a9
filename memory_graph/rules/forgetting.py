"""Reads "Forget that…" and "Don't remember this" in English and Spanish.

A request must open its clause, as an imperative does, so "don't forget" and "I forget" are none.
"""

import re
from collections.abc import Iterator
from itertools import islice

from memory_graph.rules.candidates import ForgetRequest, Reach, Span, Utterance
from memory_graph.rules.forget_limits import A_LIMIT, as_limited
from memory_graph.text.cues import is_small_talk, plain_words
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences

_LONGEST_SENTENCE = 1000
_MOST_READ = 12

_POLITE = (
    r"please|pls|plz|kindly|(?:can|could|would) you|you (?:can|should|must|may)|do me a favou?r and"
    r"|i(?: want| need|'d like| would like| am asking|'m asking) you to"
    r"|i(?:'d| would) (?:rather|prefer)(?: that)? you"
    r"|por ?favor|porfa|puedes?|podrias?|(?:quiero|necesito|prefiero|preferiria|me gustaria|[tl]e pido) que"
)
_POLITELY = re.compile(rf"\b(?:{_POLITE})\b")
_FILLER = r"actually|yes|ok(?:ay)?|oh|oops|hey|hi|wait|sorry|also|now|just|and|but|so|then|will you"
_FILLER += r"|si(?=,)|oye|hola|vale|bueno|mejor|ahora|y|pero"
_FORGET = r"forget|olvida(?:te|r|rte)?|olvides|olvidese|olvide|olvidaras"
_DELETE = (
    r"(?:delete|erase|remove|wipe|scrub|clear|borra(?:r|lo)?|borre(?:s)?|elimina(?:r|lo)?|elimine(?:s)?)"
)
_KEEP = r"(?:keep|make) (?:a|any) (?:record|note) of|remember|save|store|record|keep|memori[sz]e|retain|log|note|write"
_GUARDAR = r"recuerdes?|acuerdes(?: de)?|guardes?|memorices?|anotes?|apuntes?|registres?"
_GUARDAR += r"|almacenes?|(?:recordar|guardar)(?:as)?"
_REQUEST = re.compile(
    rf"(?P<joint>^\W*|[,;:(—–] ?| - | (?=(?:and|but|so|y|pero|please|por favor|no lo) ))"
    rf"(?P<lead>(?:(?:{_POLITE}|{_FILLER})\b,? ){{0,5}})"
    rf"(?:(?P<forget>{_FORGET})|(?P<delete>{_DELETE})"
    rf"|(?P<refuse>(?:don'?t|do not|never|not|didn'?t|no need to|i (?:don'?t|do not) want you to) (?:ever )?(?:{_KEEP})"
    rf"|stop remembering|(?:esto |eso )?no (?:quiero que )?(?:te )?(?:lo )?(?:{_GUARDAR}))"
    r"|(?P<aside>(?:keep )?(?:(?P<covered>this|that|it|my \w+ message|what i[^,]{1,30}?)(?: is|'s| was| stays)? )?"
    r"(?:strictly )?(?:off the record|off-the-record(?! \w))"
    r"|(?:esto |eso )?(?:que )?no (?:quede|conste) (?:registrado|guardado|en (?:tu|la) memoria)))\b"
)
_FROM_MEMORY = re.compile(
    r" ?\b(?:(?:from|in|to|out of) (?:your )?memor(?:y|ies)|(?:de|en) (?:tu|su|la) memoria)\b"
)
_END = re.compile(
    r"[,;:(—–]| - | (?:because|since|as it|but|porque|ya que|pero|and (?:then|just|show|tell|help))\b|$"
)
_ITEM = r"(?:my |mis? )?\w+(?: (?:de )?\w+)?"
_LIST = re.compile(rf" (?=my |mis? )(?:{_ITEM}, ){{1,9}}(?:{_ITEM} )?(?:and|y) {_ITEM}(?! \w)")
_COURTESY = re.compile(
    r"(?:[\W_]|\b(?:please|pls|for me|now|ok(?:ay)?|though|anywhere|down|either|later|for later|completely|entirely"
    r"|will you|por ?favor|porfa|vale))*$"
)

_SAID = r"i(?:'ve| have)? (?:ever |just |even )?(?:said|told you|mentioned|wrote|typed|shared)"
_DICHO = r"(?:te |le )?(?:dije|conte|comente|mencione|escribi|he (?:dicho|contado)|acabo de \w+)"
_EARLIER = r"(?: (?:earlier|before|above|just now|yesterday|last \w+|antes|ayer))?"
_EVERYTHING = re.compile(
    r"(?:(?:everything|all|what)(?: that)?(?: you(?:'ve)? (?:know|have|remember|learned|stored))? about me"
    r"|everything i(?:'ve| have)(?: ever)? told you|todo (?:lo que (?:sabes|recuerdas|tienes) )?(?:de|sobre) mi)"
    rf"(?: {A_LIMIT}.+)?"
)
_PREVIOUS = re.compile(
    rf"(?:(?:what|everything|anything|that) )?{_SAID}(?: (?:that|this|it|so|anything))?{_EARLIER}"
    r"|(?:my|the|that) (?:last|previous) (?:message|thing|bit|part)(?: i said)?|(?:any of |all of |all |about )?that"
    rf"|the above|(?:todo )?(?:lo )?que {_DICHO}(?: eso)?{_EARLIER}|lo anterior|lo ultimo(?: que {_DICHO})?"
    r"|(?:mi|el) (?:ultimo mensaje|mensaje anterior)|(?:nada de |todo |de )?eso"
)
_NEXT = re.compile(
    r"what i(?:'m| am) (?:about|going) to \w+(?: you)?(?: next)?|what (?:follows|comes next|i (?:say|tell you) next)"
    r"|the following|(?:my|the|this) next \w+(?: i \w+(?: you)?)?|lo que (?:te |le )?voy a \w+(?: ahora)?"
    r"|lo (?:siguiente|que sigue)|(?:mi|el) (?:siguiente|proximo) mensaje"
)
_THIS = re.compile(
    r"(?:any of |all of |all )?this(?: (?:message|info\w*|part|one|bit|detail|about me))?"
    r"|(?:nada de |todo )?esto|este (?:mensaje|dato)|esta informacion"
)
# What stands between the verb and the subject: "forget (what I told you about) my job".
_RECALLED = re.compile(
    rf"(?:(?:(?:what(?:ever)?|everything|anything|that) )?(?:{_SAID}|you (?:know|have|remember)){_EARLIER}"
    r"(?: about| regarding| that)?|(?:about )?the (?:fact that|(?:part|bit|thing|stuff|info\w*) (?:about|where))"
    rf"|(?:everything|anything|all) about"
    rf"|(?:todo )?(?:lo )?que (?:{_DICHO}|sabes){_EARLIER}(?: sobre| acerca de| del?| que)?"
    r"|(?:todo )?lo del?(?: que)?|el (?:hecho|dato) de(?: que)?) "
)
_STATEMENT = re.compile(r"(?:that |(?:de )?que )(?=\S+ \S|\w+o\b)|(?=i\b)")
_MINE = re.compile(
    r"(?:about |de )?(?=(?:my|our|me (?=\w+ing)|mis?|donde|(?:where|when|what|how|who)(?: \w+)? (?:i|my))\b)"
)
_GIVEN = re.compile(
    rf"(?:about )?((?:the|el|la) .+?) (?:(?:that )?(?:{_SAID}|i gave you)|que (?:{_DICHO}|te di))\b"
)
_FIRST_PERSON = re.compile(r"i\b|my \w+ (?:is|has|was|are)\b|(?:soy|tengo|estoy|vivo|me|era|tenia)\b")
_REMARK = re.compile(
    rf"(?:\W|{_FILLER}|no|on second thoughts?|pensandolo bien)*"
    rf"(?:(?:that|this|it|eso|esto|es|era)\b(?! is my)(?:\W+\w+){{1,4}}|(?:what|about what|lo que) (?:{_SAID}|{_DICHO})"
    r"|i shouldn'?t have \w+(?: you)?(?: that| it)?|no deberia haber\w* \w+(?: eso)?)?(?:\W|so|but)*"
)
_MAY_NOT_RECALL = re.compile(r"do(?:n'?t| not) remember (?!this\b)")
_APOLOGY = re.compile(r"\b(?:sorry|afraid|honestly)\b")
_NO_REQUEST = re.compile(
    r"\b(?:don'?t|do not|never|i(?: always| often| keep)?) forg[eo]t|\b(?:no|nunca) (?:te |lo )?olvides|\bse me olvid"
    r"|\b(?:forget (?:about )?it|olvidalo)(?:\W+(?:thanks|thank you|then|gracias))?\W*$"
)


def forget_requests(said: Utterance) -> list[ForgetRequest]:
    """Returns what a user's message asks to be forgotten. Pasted text asks nothing."""
    text = said.own_words().text
    words = plain(text)
    if not re.search(rf"{_FORGET}|{_DELETE}|{_KEEP}|{_GUARDAR}|no (?:quede|conste)", words):
        return []
    sentences = ((start, min(end, start + _LONGEST_SENTENCE)) for start, end in split_sentences(text))
    matches = ((start, found) for start, end in sentences for found in _REQUEST.finditer(words[start:end]))
    requests = (request for each in islice(matches, _MOST_READ) for request in _requests(said, *each))
    return [limited for each in requests if (limited := as_limited(each, text))]


def is_no_request(words: str) -> bool:
    """Whether words only sound like a request to forget."""
    return bool(_NO_REQUEST.search(plain(words)))


def _requests(said: Utterance, start: int, found: re.Match[str]) -> Iterator[ForgetRequest]:
    """Yields what one verb asks for. It was found in the sentence that begins at `start`."""
    sentence = found.string
    is_past = found["forget"] and said.text[start + found.end() - 1] in "éÉ"  # "Olvidé" is "I forgot".
    stop = next(_END.finditer(sentence, (_LIST.match(sentence, found.end()) or found).end())).start()
    in_a_question = sentence.endswith("?") and not _POLITELY.search(sentence)
    # "Off the record, what can I eat?" is a request, and then a question.
    is_asked = in_a_question and (stop == len(sentence) or _MAY_NOT_RECALL.match(sentence, found.end("lead")))
    if is_past or is_asked:
        return
    alone = bool(_COURTESY.match(sentence, stop))
    polite = _is_polite(found, len(sentence) if alone else stop)
    # Blanks keep the offsets.
    rest = _FROM_MEMORY.sub(lambda memory: " " * len(memory[0]), sentence[found.end() : stop])
    thing, of_memory = _COURTESY.sub("", rest).strip(), rest != sentence[found.end() : stop]
    if not _is_imperative(found, thing, polite=polite, of_memory=of_memory):
        return
    span = Span(said.message_id, start + found.end("joint"), start + (len(sentence) if alone else stop))
    if reach := _reach(found, thing, said, span, alone=alone):
        yield ForgetRequest(span, reach)
        if reach == Reach.THIS and found["forget"]:  # "I told you I have diabetes. Forget that."
            for statement in _statements(said.text[: span.start])[-1:]:
                recalled = _RECALLED.match(plain(statement))
                yield ForgetRequest(
                    span, Reach.SUBJECT, statement[recalled.end() if recalled else 0 :].strip(" .,!"), True
                )
    elif subject := _subject(found, thing, polite=polite or of_memory):
        (left, right, is_statement), at = subject, start + found.end() + rest.index(thing)
        yield ForgetRequest(span, Reach.SUBJECT, said.text[at + left : at + right], is_statement)


def _is_polite(found: re.Match[str], end: int) -> bool:
    """Whether polite words belong to this verb: not in "I travel and forget my pills, can you remind me?"."""
    about_oneself = found["joint"] == " " and re.match(r".*[,;:] i\b", found.string[: found.start()])
    return bool(_POLITELY.search(found.string, about_oneself.end() - 1 if about_oneself else 0, end))


def _is_imperative(found: re.Match[str], thing: str, *, polite: bool, of_memory: bool) -> bool:
    """Whether the verb is said to the agent, about its memory: not "I go out and forget my keys"."""
    if found["delete"]:  # "Delete my address" is more often about an account.
        return of_memory or bool(
            _RECALLED.match(thing) or re.search(rf"{_SAID}|{_DICHO}|you know|que sabes", thing)
        )
    lead = found["lead"]
    if re.match(
        r"olvide[s ]?$|olvidar$|not |didn|no (?:lo )?(?:recordar|guardar)\b",
        found["forget"] or found["refuse"] or "",
    ):
        return bool(re.search(_POLITE, lead)) or (polite and thing.startswith("que "))
    if polite or found["aside"]:
        return True
    may_not_recall = thing in ("it", "that") and _MAY_NOT_RECALL.match(found.string, found.end("lead"))
    if may_not_recall and _APOLOGY.search(found.string):  # "Sorry, don't remember that" has lost its "I".
        return False
    if found.start() == 0:
        return True
    if found["refuse"]:
        return not lead.startswith(("and", "but") if may_not_recall and thing == "it" else "and")
    return not lead.startswith(("and", "y ")) and bool(
        re.match(r"that\b|i (?:said|told|ever)|what i|que |lo que|es[ot]", thing)
    )


def _reach(found: re.Match[str], thing: str, said: Utterance, span: Span, *, alone: bool) -> Reach | None:
    """Returns what a request covers, if it points at messages and names no subject."""
    before, after = _statements(said.text[: span.start]), _statements(said.text[span.end :])
    if found["aside"]:  # What it covers is its subject: "That was off the record."
        thing = found["covered"] or "this"
        after += _statements(said.text[span.start + len(found["aside"]) : span.end])
    elif not thing and not found["forget"] and re.search(r"lo\b|\best?o\b", found[0]):
        thing = "eso" if "eso" in found[0] else "esto"
    if _EVERYTHING.fullmatch(thing):
        return Reach.EVERYTHING
    if _NEXT.fullmatch(thing):
        return Reach.THIS if after else Reach.NEXT
    if found["forget"] and not alone and len(thing.split()) < 3:  # "Forget that, show me the blue one."
        return None
    if _PREVIOUS.fullmatch(thing):
        return Reach.THIS if before and not re.search("message|mensaje", thing) else Reach.PREVIOUS
    if _THIS.fullmatch(thing) or (thing == "it" and not found["forget"]):
        return Reach.THIS if before or after else Reach.PREVIOUS
    return None


def _subject(found: re.Match[str], thing: str, *, polite: bool) -> tuple[int, int, bool] | None:
    """Returns where the subject starts and ends, and whether it is a statement rather than a thing's name."""
    if recalled := _RECALLED.match(thing):
        rest = thing[recalled.end() :]
        return (
            recalled.end(),
            len(thing),
            recalled[0].endswith(("that ", "que ")) or bool(_FIRST_PERSON.match(rest)),
        )
    # "Don't remember my password" has lost its "I", and "Don't keep my order waiting" is about no memory.
    if found["refuse"] and not (polite or found["refuse"].endswith(("save", "store", "remembering", "es"))):
        return (5, len(thing), True) if re.match(r"that (?:i|my)\b", thing) else None
    if statement := _STATEMENT.match(thing):
        return statement.end(), len(thing), True
    if mine := _MINE.match(thing) or (polite and found["forget"] and re.match("about the ", thing)):
        return mine.end(), len(thing), False
    if given := _GIVEN.match(thing):
        return *given.span(1), False
    return None


def _statements(text: str) -> list[str]:
    """Returns the sentences that tell something, leaving out small talk and remarks on the request."""
    sentences = (text[start:end] for start, end in split_sentences(text))
    return [
        each for each in sentences if not (is_small_talk(plain_words(each)) or _REMARK.fullmatch(plain(each)))
    ]
