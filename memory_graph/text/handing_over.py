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
_TEXT = (
    r"e-?mails?|mail|messages?|letter|texts?|sms|dm|chat|thread|reviews?|comments?|post|tweet|article|passage|paragraph"
    r"|sentences?|excerpt|quote|essay|poem|lyrics|transcript|draft|document|snippet|code|logs?|results|cv|listing"
    r"|correo|mensajes?|carta|textos?|resena|comentario|articulo|parrafo|frase|borrador|documento|codigo"
    r"|courriel|lettre|texte|nachricht|brief|mensagem|messaggio"
)
_THIS = (
    r"this|these|following|below|est[aeo]s?|siguientes?|ce|cet|cette|ceci|dies\w*|folgende\w*|quest[oa]|isto"
)
_REPORTED = (
    r"wrote|writes|said|says|reads|replied|answered|sent|texted|posted|told me|asked|received|forwarded"
    r"|escribio|escribe|dijo|dice|envio|mando|respondio|contesto|ha (?:escrito|dicho|enviado|mandado)|recibi|llego"
    r"|ecrit|schrieb|geschrieben|escreveu|scritto"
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
_POINTS_AHEAD = re.compile(
    rf"\b(?:{_WORK})\b.{{0,30}}\b(?:{_THIS})\b|\b(?:{_LOOSE_WORK}) (?:{_THIS}) (?:\w+ )?(?:{_TEXT})\b"
    rf"|\b{_BELOW}"
    rf"|\b(?:{_REPORTED}) (?:me |us )?(?:this|esto)\W*$"
    rf"|\b(?:this|est[ea]) (?:\w+ )?(?:{_TEXT})\b(?: \w+){{0,3}}\?\s*$"
)
_POINTS_BACK = re.compile(
    rf"\b(?:{_WORK}) (?:this|that|it|the above|esto|eso|lo anterior)\b|^(?:translate|traduce\w*) (?:to|into|al)\b"
    rf"|\b(?:{_TEXT}) (?:above|anterior|de arriba)\b|\b(?:above|this) (?:review|passage|article|paragraph)\b"
    rf"|\b(?:{_WORK}) (?:this|est[ea]) (?:{_TEXT})\b"
)
_ASKS_ABOUT_IT = re.compile(
    rf"\b(?:{_WORK}|reply|respond\w*|respuesta|contest\w+|(?:the|this|that|el|la|est[ea]) (?:{_TEXT})|above"
    r"|(?:should|do|can) i|what do you|(?:keep|make) it|tell (?:him|her|them)|dile\w*|que (?:le|hago|opinas))\b"
)
_RESUMES = re.compile(
    r"\W*(?:by the way|btw|anyway|as for me|for context|fyi|personally|i myself|(?:on a )?(?:separate|unrelated)\w*"
    r"|oh,? and|por cierto|en cuanto a mi|por mi parte|yo,? en cambio|ubrigens|au fait"
    r"|(?:question|query|user|pregunta|usuario) ?:)"
)


def names_a_text(lead_in: str) -> bool:
    """Whether words before a colon or a quotation mark announce a text: "Proofread this", "My landlord wrote"."""
    return bool(_NAMES_A_TEXT.search(lead_in))


def points_ahead(line: str) -> bool:
    """Whether a line's last sentence hands over the lines below it, even with no colon."""
    return bool(_POINTS_AHEAD.search(line))


def points_back(line: str) -> bool:
    """Whether a last line hands over the lines above it."""
    return bool(_POINTS_BACK.search(line))


def asks_about_it(paragraph: str) -> bool:
    """Whether the paragraph that ends a message speaks of the pasted text, and so is no part of it."""
    return bool(_ASKS_ABOUT_IT.search(paragraph))


def resumes(sentence: str) -> bool:
    """Whether a sentence turns from the pasted text to its sender's own matters."""
    return bool(_RESUMES.match(sentence))
