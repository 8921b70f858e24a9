"""Secrets that people tell in their own words: passwords, PINs, one-time codes and recovery phrases.

Each needs a word that names it. The less a value looks like a secret, the more plainly the sentence has to
say that it is one: "Tr0ub4dor" only has to be near "password", while "sunshine" has to follow "password is".
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from memory_graph.safety.codes import COUNTS, codes_after, is_promotional, was_sent
from memory_graph.safety.findings import Finding
from memory_graph.safety.labels import called_identifier, called_public, is_stand_in
from memory_graph.safety.secret_names import KINDS, secret_names
from memory_graph.safety.shapes import ORDINARY, is_known_word, looks_chosen
from memory_graph.text.terms import STOP_WORDS

_PIECE = re.compile(r"[\"“«`]([^\"”»`\n]{3,100})[\"”»`]|['‘]([^'’\n]{3,100})['’](?!\w)|[:=]+|[^\s:=]\S*")
_TELLS = re.compile(r"[:=]+|-+>?|[—–→]|=>|is|was|are|it'?s|be|es|era|son|sera|seria|siendo")
_BECOMES = re.compile(r"to|a|por|as|como|puse")
_CHANGED = re.compile(r"\b(?:(?:re)?set|chang|updat|cambi|actuali|puse|puso|establec)")
_FILLER = "(?:now|still|just|simply|currently|actually|literally|ahora|simplemente|solo|esta|this)"
_OF_WHAT = r"[\"'*]*(?: (?:for|to|on|of|at|del?|para|en)(?: [\w.@'-]+){1,4})?"
_IS = re.compile(
    rf"{_OF_WHAT}(?:(?: {_FILLER})? (?:is|was|\w+ be|es|era|sera):?(?: {_FILLER}:?)? | ?[:=]\**\s?)"
)
_IS_LOOSELY = re.compile(
    rf"{_OF_WHAT}(?:[,.?]? (?:it'?s|it is|es)| to| a| por| [-—–]>?| (?:i|we|que) (?:\w+ ){{1,3}}(?:is|was|es)) "
)
_DID_CHANGE = re.compile(r"(?<!\bto )\b(?:set|changed?|updated?|cambi[aeo]|cambiado|puse) (?:\w+ ){1,3}$")
# In "the last time I changed my password was Tuesday" it is the time that was.
_NOT_THE_SUBJECT = re.compile(
    r"(?:^|[.?!] )(?:the|el|la) (?:(?!is |es )\w+ ){1,4}(?:with|con|(?:i|we|to|que|donde|para) \w+) (?:my|the|mi|la) $"
)
_RUN = re.compile(r"(?>[\w'-]{1,60}(?: [\w'-]{1,40}){0,7})(?![\w(\[]|\.\w)")
_ASIDES = frozenset({"please", "now", "btw", "lol", "thanks", "ahora", "gracias"})
_OTHER_THING = re.compile(r"\w*(?:name|tag|mail)|user|handle|usuario|nombre")
_POINTS_AT_A_THING = re.compile(r"my|the|for|on|in|every|mi|el|del|en|para")
_STATE = re.compile(
    r"""\w+(?:ed|ing|(?<!f)ly|less|[ai]ble|ive|ous|ful|[ai]d[oa]s?|[ae]ndo|mente|ante|ente|ari[oa]|ori[oa]|'t)
    |wrong|(?:in)?correct[oa]?|(?:in)?valid|weak(?:er)?|strong(?:er)?|short(?:er)?|long(?:er)?|(?:in)?secure
    |(?:un)?safe|fine|ok(?:ay)?|good|bad|great|right|old|new|easy|hard|simple|complex|different|secret|private
    |blank|empty|missing|gone|lost|stolen|forgotten|unknown|hidden|broken|reset|set|sent|written|shown|due
    |mandatory|optional|necessary|important|temporary|unique|random|personal|mine|case-sensitive|sensitive
    |confidential|ready|enough|awful|somewhere|something|nothing|impossible|difficult|identical|similar|weird
    |urgent|best|better|worse|rubbish|garbage|public|obvious|outdated|dead|useless|key|down|yes|again|one|help|kept
    |erronea|debil|fuerte|corta|larga|(?:in)?segura|buena|mala|vieja|antigua|nueva|facil|dificil|sencilla|mejor
    |compleja|distinta|secreta|temporal|provisional|opcional|unica|confidencial|igual|misma|nada|ayuda
    |fundamental|esencial|obvia|publica|rara|vacia|clave|practicar|seguridad|precaucion|error|ser|no|n/a""",
    re.VERBOSE,
)
_OTHER_SUBJECT = re.compile(
    r"manager|reset|policy|policies|field|page|link|screen|rules?|requirements?|length|strength|hint|prompt"
    r"|protection|protected|recovery|change|form|box|e-?mail|expir\w+|problem|issue|limit|count|generator"
)
_NEW_CLAUSE = re.compile(
    r"and|but|because|so|since|which|when|if|y|pero|porque|cuando|si|user(?:name)?|usuario|name|nombre"
)
_NAMED_AFTERWARDS = re.compile(
    r"(?<!\S)[\"'“«`]?(\S{3,64}?)[\"'”»`]?,? (?:(?:that'?s|is|as|for|es|como|de|(?:that|esa) [ie]s) )"
    r"(?:(?:my|the|your|her|his|their|our|mi|la|el|tu|su) |(?<=como )|(?<=as )|(?<=de ))(?:[\w-]+ ){0,2}$"
)
_USER_NAME = re.compile(r"(?:\b(?:user(?:name)?|usuario|login):? (?:is |es )?\S+|@[\w.-]+,?) (?:and |y )?$")
_PAIR = re.compile(r"(?<!\S)[\w.@+-]{2,60}(?: ?/ ?|:| \| |,? (?:and|y|with|con) )(\S{6,64})")
_SENTENCE_END = re.compile(
    r"(?<![:=?\s])(?<!\bis)(?<!\bes) {0,3}\r?\n"
    r"|[.?!] +(?!it'?s\b|it is\b|es\b|era\b|here|aqui|the (?:new|old)|la (?:nueva|ant))"
)
_WORD_LIST = re.compile(r"(?:\b(?:is|are|es|son):?|[:=])\s+[\"'“«]?((?:[a-z]{3,10},?\s){5,23}[a-z]{3,10})\b")
_REACH = 110


def find_passwords(text: str, words: str) -> Iterator[Finding]:
    for name in secret_names(words):
        sort = name.lastgroup or "password"
        yield from (Finding(start, end, KINDS[sort]) for start, end in _values(text, words, name, sort))


def _values(text: str, words: str, name: re.Match[str], sort: str) -> Iterator[tuple[int, int]]:
    stop = _SENTENCE_END.search(words, name.end(), name.end() + _REACH)
    # The mark stays in reach, since a password may end with it.
    limit = stop.start() + 1 if stop else min(len(words), name.end() + _REACH)
    around = words[max(0, name.start() - 40) : limit]
    if sort == "bare" and not was_sent(around):
        return
    if sort == "login":
        for pair in _PAIR.finditer(words, name.end(), limit):
            start, end = _trimmed(text, *pair.span(1))
            if looks_chosen(text[start:end], words[start:end]):
                yield start, end
        return
    if sort == "phrase" and (listed := _WORD_LIST.search(words, name.end(), name.end() + 320)):
        phrase = listed[1].replace(",", "").split()
        if listed.start() < limit and 4 * sum(word in STOP_WORDS for word in phrase) <= len(phrase):
            yield listed.span(1)
    if sort == "bare":
        sent = codes_after(words, name.end(), limit, shortest=4)
        yield from (span for span in sent if not is_promotional(words[slice(*span)], around))
    elif sort in ("cvv", "pin", "code"):
        may_be_cvv = sort == "cvv" or "secur" in name[0] or "segur" in name[0]
        yield from codes_after(words, name.end(), limit, shortest=3 if may_be_cvv else 4)
    else:
        yield from _values_after(text, words, name, limit, loose=sort == "loose")
    if earlier := _NAMED_AFTERWARDS.search(words, max(0, name.start() - 100), name.start()):
        start, end = earlier.span(1)
        is_code = sort != "loose" and earlier[1].isdigit() and len(earlier[1]) > (2 if sort == "cvv" else 3)
        if (is_code or looks_chosen(text[start:end], earlier[1])) and not called_identifier(words, start):
            yield start, end


def _values_after(
    text: str, words: str, name: re.Match[str], limit: int, *, loose: bool
) -> Iterator[tuple[int, int]]:
    """Values after the name of a password. A `loose` name, such as "clave", has other meanings too."""
    changed = _CHANGED.search(words, max(0, name.start() - 40), limit)
    introduced, same_subject, previous = False, True, ""
    after = name.end() + (words[name.end() : name.end() + 1] in ("'", '"'))
    for place, piece in enumerate(_PIECE.finditer(words, after, limit + 100)):
        if piece.start() >= limit:
            return
        word = piece[0].strip(",.;:?()")
        if _TELLS.fullmatch(word or piece[0]) or (changed and _BECOMES.fullmatch(word)):
            introduced, same_subject = True, same_subject and not _OTHER_THING.fullmatch(previous)
            continue
        is_article = word == "el" and words[piece.end() + 1 : piece.end() + 5].isdigit()
        if not word or (introduced and (is_article or re.fullmatch(_FILLER, word))):
            continue
        quoted = piece.lastindex
        start, end = piece.span(quoted) if quoted else _trimmed(text, *piece.span())
        value, folded = text[start:end], words[start:end]
        plainly = same_subject and (introduced or place == 0)
        if is_stand_in(value) or called_identifier(words, start) or (loose and called_public(words, start)):
            pass
        elif value.startswith("@") and not (plainly and introduced):
            pass  # Someone's handle.
        elif looks_chosen(value, folded):
            near = same_subject and not _POINTS_AT_A_THING.fullmatch(previous)
            strong = len(value) > 7 and not value.islower() and not value.isupper()
            if plainly or (
                not loose and (near or (introduced and strong and not _OTHER_THING.fullmatch(previous)))
            ):
                yield start, end
        elif plainly and re.fullmatch(r"\d{4,20}" if loose else r"(?:[a-z]+-)?\d{4,20}", folded):
            if not COUNTS.match(words, end) and (not loose or introduced or name[0] == "clave"):
                yield start, end
        elif plainly and not loose and quoted:
            if not _STATE.fullmatch(folded.partition(" ")[0]):
                yield start, end
        elif plainly and not loose and not ORDINARY.fullmatch(folded):
            yield from _plain_words(text, words, name, start)
        if _NEW_CLAUSE.fullmatch(word) or (place == 0 and _OTHER_SUBJECT.fullmatch(word)):
            same_subject = False
        introduced, previous = piece[0].endswith(":"), word


def _plain_words(text: str, words: str, name: re.Match[str], start: int) -> Iterator[tuple[int, int]]:
    """A password made of ordinary words, as opposed to a remark such as "is too short".

    Only "password is" can give several. Any looser link, as in "user ana, password sunflower", gives one.
    """
    run, link = _RUN.match(words, start), words[name.end() : start]
    if not run:
        return
    following = run[0].split()
    phrase = list(takewhile(lambda word: word not in STOP_WORDS and word not in _ASIDES, following))
    rest = following[len(phrase) :]
    ends_clause = not rest or rest[0] in _ASIDES or bool(_NEW_CLAUSE.fullmatch(rest[0]))
    before = words[max(0, name.start() - 80) : name.start()]
    is_word = is_known_word(text[start : start + len(following[0])])
    if _IS.fullmatch(link):
        goes_on = len(phrase) == 1 and ":" not in link and (not is_word or rest[:1] in (["for"], ["para"]))
        is_given = (ends_clause or goes_on) and (":" in link or not _NOT_THE_SUBJECT.search(before))
    else:
        # "To login" and "por correo" say why and how, unless a change was made.
        says_why = is_word and link.endswith((" to ", " a ", " por ")) and not _DID_CHANGE.search(before)
        is_linked = (link == " " and _USER_NAME.search(before)) or _IS_LOOSELY.fullmatch(link)
        is_given = ends_clause and len(phrase) == 1 and bool(is_linked) and not says_why
    remarks = sum(bool(_STATE.fullmatch(word)) or word.isdigit() for word in phrase)
    if phrase and is_given and len(phrase[0]) >= 3 + (len(phrase) == 1) and remarks <= (len(phrase) > 3):
        yield start, start + len(" ".join(phrase))


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the sentence's punctuation. A last "!" stays, as so many passwords end with one."""
    piece = text[start:end]
    opening = len(piece) - len(piece.lstrip("(\"'“‘«`¿¡"))
    return start + opening, start + max(opening, len(piece.rstrip(".,;:?)\"'”’»`")))
