"""Text as keyword search sees it.

Nothing here asks what language a text is in. A query of two words is too short to tell, and a word has to
give the same term there as in the message that it should find.
"""

import re
import threading
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, pairwise

import Stemmer

# Words that are empty in one language and mean something in the other ("son", "sea", "soy") are left in.
_ENGLISH_STOP_WORDS = """
    a about above after again against all also am an and any are aren as at be because been before being
    below between both but by can cannot could couldn d did didn do does doesn doing don done down during each
    even ever few for from further had hadn has hasn have haven having he her here hers herself him himself
    his how i if in into is isn it its itself just ll m me might more most much must my myself no nor not now
    of off on only or other our ours ourselves out over own re s same shall she should shouldn so some such t
    than that the their theirs them themselves then there these they this those through to too under until up
    us ve very was wasn we were weren what when where which while who whom whose why will with would wouldn
    you your yours yourself yourselves
"""
_SPANISH_STOP_WORDS = """
    al algo algun alguna algunas alguno algunos ante antes aquel aquella aquello aqui asi aun aunque cada como
    con conmigo contigo cual cuales cuando cuanta cuantas cuanto cuantos de debe deberia debo del desde donde
    durante e el ella ellas ellos en entonces entre era eran eres es esa esas ese eso esos esta estaba estaban
    estamos estan estar estas este esto estos estoy fue fueron fui ha habia han hasta hay hemos la las le les
    lo los mas mi mia mio mis mucha muchas mucho muchos muy ni nos nosotras nosotros nuestra nuestras nuestro
    nuestros o os otra otras otro otros para pero podria por porque puede puedes puedo pues que quien quienes
    se ser si sido sin sobre somos su sus tambien tan te tenemos tener tengo tenia ti tiene tienen tienes toda
    todas todo todos tu tus tuya tuyo u un una unas uno unos usted ustedes vosotros y ya yo
"""
STOP_WORDS = frozenset(_ENGLISH_STOP_WORDS.split() + _SPANISH_STOP_WORDS.split())

# Questions ask "did she win?" of a message that says "I won", and no stemmer joins the two.
_IRREGULAR_FORMS = """
    become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
    child:children choose:chose,chosen come:came draw:drew,drawn drink:drank drive:drove,driven eat:ate,eaten
    fall:fell,fallen feel:felt fight:fought find:found fly:flew,flown foot:feet forget:forgot,forgotten
    get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hear:heard hold:held keep:kept
    know:knew,known lend:lent lose:lost make:made man:men meet:met pay:paid ride:rode,ridden run:ran say:said
    see:saw,seen sell:sold send:sent shoot:shot sing:sang,sung sleep:slept speak:spoke,spoken spend:spent
    steal:stole,stolen swim:swam take:took,taken teach:taught tell:told think:thought throw:threw,thrown
    tooth:teeth wear:wore,worn win:won woman:women write:wrote,written
    decir:dije,dijo,dijiste,dicho dormir:duermo,duerme jugar:juego,juega,juegas,juegos pagar:pague
    pedir:pido,pide,pidio preferir:prefiero,prefiere querer:quiero,quiere vivir:vive,vives,viven
    recomendar:recomiendo,recomienda,recomiendas devolver:devuelvo,devuelve,devuelto
"""
_PLAIN_FORM = {
    form: plain
    for plain, forms in (entry.split(":") for entry in _IRREGULAR_FORMS.split())
    for form in forms.split(",")
}

# Thai, kana, Han and Hangul: scripts in which spaces do not mark off words.
UNSPACED = "\u0e01-\u0e5b\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003134f"
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # Their vowel signs are marks, which `\w` leaves out.
_WORD = re.compile(rf"[{UNSPACED}]+|(?:[^\W_{UNSPACED}]|[{_INDIC}])+(?:\+\+|#)?")
_ONLY_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WONT = re.compile("won['’]t")
_LONGEST_WORD = 64

_ENGLISH = Stemmer.Stemmer("english", 0)
_SPANISH = Stemmer.Stemmer("spanish", 0)
_STEMMING = threading.Lock()  # A stemmer keeps the word it is working on.


def fold(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare)


def words(text: str) -> list[str]:
    """Every word of the text, folded."""
    folded = _WONT.sub("will not", fold(text))
    if (
        folded.isascii() and "+" not in folded and "#" not in folded
    ):  # Several times quicker than the pattern.
        return folded.encode().translate(_ONLY_WORDS).decode().split()
    return _WORD.findall(folded)


def terms(text: str) -> list[str]:
    """The text's keywords, in order and with repeats."""
    return terms_of_words(words(text))


def terms_of_words(folded_words: Iterable[str]) -> list[str]:
    return list(chain.from_iterable(map(_terms_of_word, folded_words)))


@lru_cache(maxsize=50_000)
def _terms_of_word(word: str) -> tuple[str, ...]:
    if word in STOP_WORDS:
        return ()
    if _UNSPACED_RUN.match(word):
        return (*word, *(first + second for first, second in pairwise(word)))
    if not word.isalpha() or len(word) > _LONGEST_WORD:
        return (word[:_LONGEST_WORD],)
    return (_stem(_PLAIN_FORM.get(word, word)),)


def _stem(word: str) -> str:
    """Strips English endings, then Spanish ones."""
    with _STEMMING:
        # Taking the "s" of "compramos" for a plural would hide its Spanish ending.
        english: str = word if word.endswith("mos") else _ENGLISH.stemWord(word)
        spanish: str = _SPANISH.stemWord(english)
    # Spanish rules would make "car" of both "care" and "career".
    if len(spanish) < 4 and english.endswith(("e", "er", "en")):
        return english
    return spanish


_FRAMING = frozenset(terms("user usuario usuaria assistant asistente promised prometió"))


def content_terms(text: str) -> frozenset[str]:
    """A memory's keywords, without those that only say whom it is about."""
    return frozenset(terms(text)) - _FRAMING
