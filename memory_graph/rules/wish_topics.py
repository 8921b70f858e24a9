"""The topic of a standing wish, so that a later wish replaces the one that it conflicts with."""

import re

from memory_graph.rules.patterns import any_of, pattern
from memory_graph.rules.topics import key

_LANGUAGES = {
    names.partition(" ")[0]: names
    for names in (
        *(
            "english ingles",
            "spanish espanol castellano",
            "french frances",
            "german aleman",
            "italian italiano",
        ),
        *(
            "portuguese portugues",
            "dutch",
            "polish",
            "arabic",
            "chinese",
            "japanese",
            "catalan",
            "gallego",
            "euskera",
        ),
    )
}
LANGUAGE = any_of(" ".join(_LANGUAGES.values()))

# An answer can have only one value of each. A wish that sets several is filed under the first.
_VALUES = {
    "language": _LANGUAGES,
    "layout": {
        "steps": r"(?:numbered_)?steps numbered_lists? step_by_step pasos(?:_numerados)? paso_a_paso",
        "bullets": r"bullet(?:s|_points|ed_lists?) vinetas",
        "prose": r"(?:plain_)?(?:paragraphs|prose) parrafos prosa",
    },
    "length": {
        "short": r"short\w* brief\w* concis\w+ cort[oa]s? breve\w*",
        "long": r"long(?:er)? detail\w* larg[oa]s? detall\w+",
    },
    "tone": {"formal": r"formal\w* de_usted", "informal": r"informal\w* casual\w* de_tu"},
    "units": {"metric": r"metric[oa]?s?", "imperial": r"imperial(?:es)?"},
    "distance": {"kilometres": r"kilomet\w+ km", "miles": "miles millas"},
    "temperature": {"celsius": "celsius centigrados", "fahrenheit": "fahrenheit"},
    "currency": {"euros": "euros", "dollars": "dollars dolares", "pounds": "pounds libras", "pesos": "pesos"},
}  # fmt: skip
_SETTINGS = [
    (setting, value, pattern(rf"\b{any_of(said)}\b"))
    for setting, values in _VALUES.items()
    for value, said in values.items()
]
# A contrast, a reason or a courtesy. After any other comma the wish goes on: "politics, religion or football".
_OPENS_AN_ASIDE = any_of(
    """not never no_(?:matter|exceptions|en|de|con|importa) regardless whatever even since as so i it they we you
    that which please thanks thank_you ok(?:ay)? nunca incluso que ya_que pues asi por_favor porfa gracias vale"""
)
_ASIDE = pattern(
    rf"(?:, {_OPENS_AN_ASIDE}(?! well as)"
    r"| (?:instead|rather than|even (?:if|when)|because|en (?:vez|lugar) de|aunque|porque))\b.*"
)
_DENIAL = pattern(r"\b(?:do not|don'?t|not|never|stop|avoid|no|nunca|jamas|dej(?:[ae]|ar) de|evit[ae])\b")
_OCCASION = pattern(
    r" (?=(?:when(?:ever)?|(?<!\bit )if|(?:every|each|any) ?time|cuando|si|siempre que|cada vez)\b)"
)
_ANSWERS = any_of(r"answer\w* repl\w+ respon\w+ explain\w* explanations? respuestas? expli[cq]\w+")
# What only adds to a setting, whose place "=" holds: "much more =", "= and clear answers", "de forma =".
_ELABORATION = pattern(
    r"\b(?:(?:much|more|very|really|a bit|mucho|mas|muy|un poco|de (?:forma|manera|modo)) )+(?==)"
    r"|(?<==) (?:way|manner|style|form(?:at)?|language)\b|\b(?:idioma|formato|estilo) (?:de )?(?==)|\bas possible"
    rf"|(?:\w+(?:,| and| but| y| pero) (?:more |mas )?=|=(?:,| and| but| y| pero) (?:to the |al )?\w+)(?= {_ANSWERS}|$)"
)
_FRAMING = pattern(
    r"\b"
    + any_of(
        r"""please always only ever just again can could would you your i(?:'d)?_(?:want|need|like|prefer) me it in
        with as and keep make us(?:e|ing) giv(?:e|ing) includ(?:e|ing) add(?:ing)? show(?:ing)? provid(?:e|ing)
        writ(?:e|ing) speak\w* talk\w* tone units degrees should must it_if make_sure by_default as_a_rule por_defecto
        por_favor siempre solo quiero_que en con se[ar]? y tus contest\w+ escrib\w+ habl\w+ trat[ae]\w*
        us(?:a|es|ar) utili[zc]\w+ dame inclu(?:y\w+|ir) pon(?:gas?|er)?
        be(?:ing)? manten tono unidades sistema grados"""
    )
    + rf"\b|\b{_ANSWERS}\b"
)


def topic_of_wish(wish: str) -> tuple[str | None, str | None]:
    """Returns what an imperative without accents sets, and to what.

    Its occasion and what it is about are part of the topic, so "be brief when I ask about prices" and "give detailed
    timelines" both hold. An imperative that sets nothing known conflicts only with its own denial.
    """
    wish, *occasions = _OCCASION.split(_ASIDE.sub("", wish.lower()))
    named = [each for each in _SETTINGS if each[2].search(wish)]
    setting, value = "", "yes"
    # Of two values of one setting, or of two settings and a denial, it is not known which is wanted.
    if len(named) == 1 or (len({each[0] for each in named}) == len(named) > 1 and not _DENIAL.search(wish)):
        setting, value, _ = named[0]
        for _, _, said in named:
            wish = said.sub("=", wish)
        wish = _ELABORATION.sub(" ", wish)
    rest = " ".join([wish, *occasions])
    rest, denials = _DENIAL.subn(" ", rest)
    about = " ".join(filter(None, map(key, re.findall(r"\S+", _FRAMING.sub(" ", rest)))))
    if denials > 1 or not (setting or about):
        return None, None
    return ":".join(filter(None, ("answers", setting, about))), f"not {value}" if denials else value
