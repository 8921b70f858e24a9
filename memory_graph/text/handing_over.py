"""The words with which a writer hands over a text, and takes up their own voice again. All take `plain` text."""

import re

_WORK = (
    r"translate|proof-?read|re-?write|shorten|spell-?check|(?:reply|respond|response|answer) to(?! your?\b)"
    r"|(?<!^to )(?<!^let me )(?:re-?word|re-?phrase|paraphrase|summari[sz]e)|(?<!^para )resum(?:ir|eme|elo)"
    r"|tradu(?:ce|cir|zca|is|ire|isez|za?|zir|ci|rre)(?:me|lo|melo)?|corrige\w*|corregir|reescrib\w+|reformula"
    r"|(?:respond|contest)(?:e|a|er|ar|o) a(?! [ts]u\b)|ubersetzen?|korrigier\w*|correggi|翻译|翻訳|переведи\w*"
)
# These are about a text only when they point at one: "Fix this:", but not "I need to fix my diet:".
_LOOSE_WORK = (
    r"fix|edit|polish|correct|check|improve|review|read|answer|reply|explain|analy[sz]e|classify|format|debug"
    r"|think of|make of|revisa\w*|mejora\w*|lee|explica\w*|analiza\w*|resume|respond\w+|contest\w+"
)
_MESSAGE = (
    r"e-?mails?|mail|messages?|letter|texts?|sms|dm|reviews?|comments?|post|tweet"
    r"|correo|mensajes?|carta|textos?|resena|comentario"
)
_TEXT = (
    rf"{_MESSAGE}|chat|thread|article|passage|paragraph|sentences?|excerpt|quote|essay|poem|lyrics|transcript|draft"
    r"|document|snippet|code|logs?|results|cv|listing|articulo|parrafo|frase|borrador|documento|codigo"
    r"|courriel|lettre|texte|nachricht|brief|mensagem|messaggio"
)
_THIS = (
    r"this|these|following|below|est[aeo]s?|siguientes?|ce|cet|cette|ceci|dies\w*|folgende\w*|quest[oa]|isto"
)
_SENT = (
    r"wrote|writes|has written|replied|answered|sent|texted|e-?mailed|messaged|posted|forwarded"
    r"|escribio|respondio|(?:me|nos) (?:escribe|(?:re)?envi[oa]|mand[oa]|contest[oa]|puso|paso(?= est| un))"
    r"|han? (?:escrito|(?:re)?enviado|mandado|respondido|contestado)|(?:escrib|respond)ieron|(?:envi|mand)aron"
)
_REPORTED = (
    rf"{_SENT}|said|says|reads|told me|asked|received|escribe|dijo|dice|envio|mando|contesto|ha dicho|recibi|llego"
    r"|ecrit|schrieb|geschrieben|escreveu|scritto"
)
_RECEIVED = r"got|received|recibi|recibido|llego|llegado"
# When, where or from whom, up to the end: a few words with no new clause, no listener and no object but a text.
_CIRCUMSTANCES = (
    r"(?: (?!(?:i|we|your?|and|but|so|that|for|myself|about me|to(?! me| us| the| my| our)|y|pero|que|para|tu)\b)"
    rf"(?!(?<!from )(?<!de )(?<![io]n )(?:an?|una?) (?!mi\b|(?:\w+ )?(?:{_TEXT})\b))[\w']+){{0,7}}\W*$"
)
_FROM_SOMEONE = (
    r"\b(?:this(?: one)?(?:'s| is| came| comes) from|esto (?:es|viene) de(?: parte de)?) (?!me\b|mi\W*$)"
)
_BELOW = (
    rf"(?:following|siguiente) (?:\w+ ){{0,2}}(?:{_TEXT}|contexto?)\b"
    rf"|\b(?:{_TEXT}|context(?: information)?) (?:is )?(?:below|de abajo)\b"
)

_NAMES_A_TEXT = re.compile(
    rf"(?<![a-z])(?:{_WORK})(?![a-z])|\b(?:{_LOOSE_WORK}) (?:{_THIS}|(?:\w+ ){{1,3}}(?:{_TEXT}))\b"
    rf"|\b(?:{_THIS}|here(?:'s| is| are) (?:the|an?|his|her|their|\w+ \w+'s)|aqui \w+ (?:el|la|su))"
    rf"(?: \w+){{0,2}} (?:{_TEXT})\b"
    rf"|\b(?:{_TEXT}) (?:from|by|de (?:un|una|mi))\b|\b{_BELOW}|\b(?:how (?:do|would) (?:you|i) say|como se dice)\b"
    rf"|(?<!\bi )(?<!\byou )(?<!\bas )(?<!\bthat )(?<!being )\b(?:{_REPORTED})(?: (?:me|us|back|to me|{_THIS}|lo))*"
    rf"(?: (?:today|yesterday|earlier|hoy|ayer|from [\w ]+|de [\w ]+))?[ ,:]*$|\bi (?:got|received|found) this\b"
    r"|^[#* ]*(?:(?:retrieved|relevant|search|web) \w+|(?:document|source|passage|article|review|documento|fuente)s?"
    r"(?: \[?\d+\]?)?)$"
)
_SENT_BY_NO_OTHER = re.compile(
    rf"(?:^|\b(?:i|we|you|as|was|were|been)(?:'ve| have| had)? )(?:(?:just|also|already|\w+ly) )?"
    rf"(?!me |nos |han? |\w+(?:io|ron)\b)(?:{_SENT}|said|asked)\b|\bte (?:{_SENT})"
)
_NAMES_ITS_WRITER = re.compile(
    rf"(?:\b(?:{_SENT})|\b(?:what (?:[\w']+ ){{1,3}}"
    rf"|lo que (?:me |nos )?)(?:{_REPORTED})|{_FROM_SOMEONE}\w+|^from (?:my|our|an?) \w+"
    rf"|(?:\w's|s'|\bhis|\bher|\btheir)(?<!here's)(?<!\bit's)(?<!that's)(?<!let's) (?:(?!my |an? )\w+ )?"
    rf"(?:{_MESSAGE}|reply|answer|words)|(?:^|\b(?:el|la|los|las) )(?:{_MESSAGE}|respuesta) del?){_CIRCUMSTANCES}"
)
_POINTS_AHEAD = re.compile(
    rf"\b(?:{_WORK})\b.{{0,30}}\b(?:{_THIS})\b|\b(?:{_LOOSE_WORK}) (?:{_THIS}) (?:\w+ )?(?:{_TEXT})\b"
    rf"|\b{_BELOW}"
    rf"|\b(?:{_REPORTED}) (?:me |us )?(?:this|esto)\W*$"
    rf"|\b(?:this|est[ea]) (?:\w+ )?(?:{_TEXT})\b(?: \w+){{0,3}}\?\s*$"
)
_THIS_ARRIVED = re.compile(
    rf"\b(?:(?:{_SENT})(?: me| us)?|{_RECEIVED}) (?:esto|(?:this|est[ea]) (?:\w+ )?(?:{_MESSAGE})"
    rf"|this(?= to (?:me|us)| from (?:an?|my|our) | today| yesterday|\W*$)(?<!got this(?=\W*$))){_CIRCUMSTANCES}"
    rf"|{_FROM_SOMEONE}(?:an?|my|our|una?|mi) \w+{_CIRCUMSTANCES}"
)
_A_MESSAGE_ARRIVED = re.compile(
    rf"\b(?:{_SENT}|{_RECEIVED})(?: \w+){{0,3}} (?:{_MESSAGE})\b"
    r"|\b(?:wrote|written|texted|e-?mailed|messaged|replied|escribio|ha escrito)\b"
)
_THE_LISTENER = re.compile(r"\b(?:your|(?:from|to) you|tu|vuestr[oa]|ustedes)\b")
_ASKS_FOR_WORK = re.compile(
    rf"\b(?!(?:reply|respond|response|answer) to)(?:{_WORK})\b"
    r"|\b(?:draft|write|suggest|help|(?:should|do|can) i|how to|redact\w+|escrib\w+|ayud\w+|que|como)"
    r"(?: \w+){0,3} (?:reply|respon(?:d\w*|se)|answer|say|back|respuesta|contest\w+|digo)\b"
)
_WORK_WITH_NO_OBJECT = re.compile(
    rf"\W*(?:(?:please|(?:can|could) you|por favor|puedes),? )*(?:{_WORK}|resume)"
    r"(?: (?:to|into|al) \w+)?(?:,? (?:please|por favor))?\W*"
)
_WROTE = r"wrote|writes|has written|texted|posted|escribio|escribe|ha escrito"
_SOMEONE = r"(?!(?:i|we|you|me|yo|ti|usted)\b)[\w']+(?: (?!(?:i|we|you|te|and|y)\b)[\w']+){0,3}"
_HERE_IS = r"(?:here's|here is|this is|below is|aqui (?:esta|va|tienes)|est[aeo] es|te (?:paso|copio|pego))"
_ONLY_PRESENTS = re.compile(
    rf"{_HERE_IS} (?:(?:the|his|her|their|(?:my )?\w+'s|el|la) (?:{_MESSAGE}|reply|respuesta)"
    rf"(?: (?:from|del?) {_SOMEONE}| (?:that |que )?{_SOMEONE} (?:{_SENT})(?: me| us)?)?"
    rf"|what {_SOMEONE} (?:{_WROTE})(?: me| us)?|lo que (?:me |nos )?(?:{_WROTE})(?: {_SOMEONE})?)\.?"
    rf"|{_SOMEONE} (?:{_WROTE})(?: me| us)? (?:this|esto)(?: to me| today| yesterday| hoy| ayer)?\.?"
    rf"|{_SOMEONE} (?:wrote|writes|escribio|escribe)"
    rf"|(?:please |por favor,? )?(?!re(?:ply|spon)|answer|contest)(?:{_WORK}|resume) (?:the )?(?:{_THIS})"
    rf"(?: (?:{_TEXT}))?(?: (?:to|into|al) \w+)?(?:,? (?:please|por favor))?\.?"
)
_POINTS_BACK = re.compile(
    rf"\b(?:{_WORK}) (?:this|that|it|the above|esto|eso|lo anterior)\b|^(?:translate|traduce\w*) (?:to|into|al)\b"
    rf"|\b(?:{_TEXT}) (?:above|anterior|de arriba)\b|\b(?:above|this) (?:review|passage|article|paragraph)\b"
    rf"|\b(?:{_WORK}) (?:this|est[ea]) (?:{_TEXT})\b"
)
_ASKS_ABOUT_IT = re.compile(
    rf"\b(?:{_WORK}|reply|respond\w*|respuesta|contest\w+|(?:the|this|that|el|la|est[ea]) (?:{_TEXT})|above"
    r"|(?:should|do|can) i|what do you|(?:keep|make) it|tell (?:him|her|them)|dile\w*|que (?:le|hago|opinas))\b"
    rf"|{_FROM_SOMEONE}"
)
_RESUMES = re.compile(
    r"\W*(?:by the way|btw|anyway|as for me|for context|fyi|personally|i myself|(?:on a )?(?:separate|unrelated)\w*"
    r"|oh,? and|por cierto|en cuanto a mi|por mi parte|yo,? en cambio|ubrigens|au fait)"
)
_OWN_LABEL = re.compile(r"\W*(?:question|query|user|pregunta|usuario) ?:")


def names_a_text(lead_in: str) -> bool:
    """Whether words before a colon or a quotation mark announce a text: "Proofread this", "My landlord wrote"."""
    return bool(_NAMES_A_TEXT.search(lead_in))


def names_its_writer(lead_in: str) -> bool:
    """Whether words before a colon say who else wrote what follows: "Laura's email", "This is from my landlord"."""
    return bool(_NAMES_ITS_WRITER.search(lead_in)) and not _SENT_BY_NO_OTHER.search(lead_in)


def introduces_a_text(sentences: list[str]) -> bool:
    """Whether a message's opening hands over the lines below: it points at them, or asks for work on what was sent."""
    of_others = [
        each for each in sentences if not _SENT_BY_NO_OTHER.search(each) and not _THE_LISTENER.search(each)
    ]
    if any(map(points_ahead, sentences)) or any(map(_THIS_ARRIVED.search, of_others)):
        return True
    if any(map(_A_MESSAGE_ARRIVED.search, of_others)):
        return any(map(_ASKS_FOR_WORK.search, sentences))
    return len(sentences) == 1 and bool(_WORK_WITH_NO_OBJECT.fullmatch(sentences[0]))


def only_presents(words: str) -> bool:
    """Whether they do nothing but present a text: "Here's the email.", "A customer wrote this.", "My sister wrote".

    Words that may be followed by the writer's own remark do not: "I got this text.", "Can you translate this?".
    """
    return bool(_ONLY_PRESENTS.fullmatch(words))


def points_ahead(line: str) -> bool:
    """Whether a line's last sentence hands over the lines below it, even with no colon."""
    return bool(_POINTS_AHEAD.search(line))


def points_back(line: str) -> bool:
    """Whether a last line hands over the lines above it."""
    return bool(_POINTS_BACK.search(line))


def asks_about_it(paragraph: str) -> bool:
    """Whether the paragraph that ends a message speaks of the pasted text, and so is no part of it."""
    return bool(_ASKS_ABOUT_IT.search(paragraph))


def resumes(sentence: str, *, set_apart: bool) -> bool:
    """Whether a sentence turns from the pasted text to its sender's own matters.

    The pasted writer can say "by the way" too, so such words count only where they are set apart from the text.
    """
    return bool(_OWN_LABEL.match(sentence) or (set_apart and _RESUMES.match(sentence)))
