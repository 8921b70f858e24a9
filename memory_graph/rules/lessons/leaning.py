"""Spot a sentence that means nothing without the one before. Every function takes plain text."""

import re

from memory_graph.rules.lessons.grammar import WORD, has_verb
from memory_graph.text.language import Language

_POINTS_BACK = re.compile(
    r"(?:it|its|they|their|he|she|that|those|which|both(?= (?:are|cost|have))|each one|otherwise|then|except"
    r"|if (?:so|not)|in (?:that|this) case|after that|same (?:for|goes|with)|the same"
    r"|(?:this|these)(?! (?:week|weekend|month|year|summer|winter|spring|autumn|fall|\w+day|shop"
    r"|store|company)\b)"
    r"|the (?:price|cost|fee) is"
    r"|eso|esto|es[ae]|es[oa]s|ell[oa]s|ella|amb[oa]s|excepto|salvo|si no,|de lo contrario"
    r"|en (?:ese|este) caso"
    r"|lo mismo|despues de eso|el precio es|su precio"
    r"|(?:(?:no|solo|tambien) )?(?:cuestan?|valen?|tardan?|duran?|incluyen?|caducan?|cubren?|vienen?|es|son"
    r"|tienen?(?! que)|estan?(?= (?:en|abiert|cerrad|disponible|incluid)\w*))"
    r"|se \w+ (?:en|por|con|al?)"
    r"|(?:(?:no|solo) )?(?:l[oa]s?) (?!\w*(?:reclamos|prestamos|ramos|ximos|ltimos|nimos)\b)\w+[aei]mos)\b"
)
# Here "it" and "es" stand for nothing earlier.
_IMPERSONAL = re.compile(
    r"it(?:'s| is| takes| costs) (?:[\w']+ ){1,4}(?:to (?!the\b)|that )"
    r"|(?:no )?es (?:muy )?(?:obligatorio|importante|necesario|posible|mejor|imprescindible|fundamental) \w"
    r"|this is an? |it(?:'s| is) our |(?:es|son) \w+ (?:el|la|los|las) \w"
    r"|(?:cuesta|tarda) (?:\w+ ){1,3}\w+[aei]r \w"
)
_PRONOUN_OBJECT = re.compile(
    r"(?:[\w']+ ){1,4}(?:them|those"
    r"|it(?! (?:short|brief|simple|friendly|casual|formal|professional|clear|light)))\b"
)
_HAS_ITS_OWN_NOUN = re.compile(
    r"\b(?:if|when|and)\b|^(?:the|an?) |\b(?:customers?|clients?|people|users?|guests?)\b.*them$"
)
_ENDS_POINTING = re.compile(r"(?:[\w']+ ){1,6}(?:that|eso)\W*$")
_QUALIFIES = re.compile(
    r"(?:but|only|not|just|even|unless|because|or|pero|solo|aunque|porque|incluso|menos|o"
    r"|no (?:por|en|a|los|las))\b"
)
_BARE_VALUE = re.compile(r"(?:(?:at|on|for|a las|make that|son) )?[$€£]?\d[\d:.,]*(?: ?[\w%€]+)?\W*$")
_CONTINUES = re.compile(r"(?:but|pero|unless|because|porque|aunque)\b")
_CORRECTING = re.compile(
    r"\b(?:actually|wait|sorry|mean|meant|correction|no|perdon|espera|realidad|dicho|yes|si)\b"
)


def dangles(words: str, language: Language) -> bool:
    """Whether the words cannot be a note by themselves."""
    if _POINTS_BACK.match(words):
        return not _IMPERSONAL.match(words)
    if _ENDS_POINTING.match(words):
        return True
    if found := _PRONOUN_OBJECT.match(words):
        return not _HAS_ITS_OWN_NOUN.search(found[0])
    if _QUALIFIES.match(words):
        opening = WORD.findall(words[:200])
        return not has_verb(opening, language) and not re.match(r"only (?!on|in|for|if|at|by|with|to)", words)
    return bool(_BARE_VALUE.match(words))


def continues(words: str) -> bool:
    """Whether the words qualify the last sentence, although they could stand if there were none."""
    return bool(_CONTINUES.match(words))


def changes_the_meaning(lead_in: str) -> bool:
    """Without its lead-in, "No wait, 10" would read as an addition to the sentence that it corrects."""
    return bool(_CORRECTING.search(lead_in))
