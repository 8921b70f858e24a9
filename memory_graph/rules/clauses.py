"""Cut a message into clauses, keeping only those that the speaker asserts in their own voice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from memory_graph.rules.fillers import LEAD_IN, SIGN_OFF
from memory_graph.rules.joints import LONGEST_CLAUSE, LOOKAHEAD, opens_a_clause, pieces_of
from memory_graph.rules.patterns import pattern, unaccented
from memory_graph.rules.self_corrections import corrections_of
from memory_graph.rules.voices import NOT_ASSERTED, PRETENDING, REPORTED, STAGED, names_another_voice
from memory_graph.text.cues import is_small_talk
from memory_graph.text.sentences import split_sentences

_QUOTED = re.compile(
    r'```.{0,20000}?```|"[^"]{1,600}"|“[^“”]{1,600}”|«[^«»]{1,600}»|^ ?>[^\n]*'
    r"|(?<!\w)'(?=\w)(?:[^'\n]|'(?=\w)){1,300}'(?!\w)",
    re.DOTALL | re.MULTILINE,
)
_CONTRAST = pattern(r"\b(?:but|pero|so|asi que)\b|;")
# `Utterance.own_words` leaves a line break for each character that was pasted.
_PASTED_GAP = re.compile(r"\s*\n{4}")
_RETRACTED = pattern(
    r"\b(?:(?:just|only|i'?m) (?:kidding|joking)|jk|yeah,? right|said no one|(?:es|era) (?:una )?broma"
    r"|es mentira)\b|\bnot!"
)
_MOST_CORRECTIONS = 5
_SHAPES = (re.compile(r"\d"), re.compile(r" [A-Z][a-z]"))
_REQUEST = pattern(r"(?:can|could|would) you |(?:me )?(?:puedes?|podrias?) ")
_CHECKING = pattern(r"(?:\bright|correct|verdad|\bno|cierto)\?+$")
# Said after a clause, these take away its certainty or limit it.
_AFTERTHOUGHT = pattern(
    r"\W*(?:(?:i (?:think|guess|believe|hope)|maybe|probably|not really|creo|supongo|quizas?)(?! ?\w)"
    r"|\((?:until|per|only|except|hasta|por (?!favor|cierto)\w+|solo|salvo)\b)"
)
# A name may hold a mark that ends a clause: "Warner Bros. Discovery", "Yahoo! Japan", "Zelda: Breath of the Wild".
_CUT_NAME = re.compile(
    r"[A-Z](?:[a-z]{0,3}\.|[a-z]*(?:!|:| -)) (?=(?:(?:of|at|de) (?:the |la )?)?([A-Z]\w+)(?: [A-Z]| of | de |[.,]|$))"
)
_NAME_SO_FAR = re.compile(r" (?:[A-Z]\w+|el|la)[ -]$")
_CONDITION = pattern(
    r"\b(?:if|unless|provided|as long as|si|siempre que|a menos que)\b(?! (?:that|it) (?:helps|matters))"
)


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    end: int
    text: str
    # It follows another in its sentence, whose subject it may share.
    continues: bool
    conditional: bool
    sentence: str


def asserted_clauses(text: str) -> list[Clause]:
    bare, sentences = _own_sentences(text)
    clauses: list[Clause] = []
    for start, end in sentences:
        corrections = corrections_of(text, bare, start, end)
        if len(corrections) <= _MOST_CORRECTIONS:
            clauses += reduce(_uncorrected, corrections, list(_clauses_of(text, bare, start, end)))
    return clauses


def asserted_sentences(text: str) -> Iterator[Clause]:
    """Yields each short sentence in the speaker's own voice as one clause, its conditions included."""
    bare, sentences = _own_sentences(text)
    for start, end in sentences:
        sentence = bare[start:end]
        if len(sentence) > LONGEST_CLAUSE or "\x00" in sentence:
            continue
        lead_in, sign_off = LEAD_IN.match(sentence), SIGN_OFF.search(sentence)
        left, right = start + (lead_in.end() if lead_in else 0), start + (sign_off.start() if sign_off else 0)
        if left < right and ("?" not in sentence or _REQUEST.search(sentence)):
            yield Clause(left, right, " ".join(text[left:right].split()), False, False, sentence)


def _own_sentences(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Returns the text without accents or quoted speech, and its sentences that are neither staged nor taken back."""
    # A short quoted title still shows in its clause.
    bare = _QUOTED.sub(_blanked, unaccented(text))
    sentences: list[tuple[int, int]] = []
    quoted_until = 0
    for start, end in split_sentences(bare):
        sentence = bare[start:end]
        if start >= quoted_until and names_another_voice(sentence):
            quoted_until = bare.find("\n", start) + 1 or len(bare)
        if retracted := _RETRACTED.search(sentence):
            if retracted.start() < LOOKAHEAD // 5:
                sentences[-1:] = []
            continue
        staged = STAGED.search(sentence)
        if start >= quoted_until and not _CHECKING.search(sentence[-LOOKAHEAD:]):
            sentences.append((start, start + staged.start() if staged else end))
        if staged and (PRETENDING.search(sentence) or not _PASTED_GAP.match(bare, end)):
            break
    return bare, sentences


def _is_left_open(bare: str, end: int) -> bool:
    """Whether the words after a clause hedge it, or go on with the name that it ends in."""
    last_word = max(bare.rfind(" ", 0, end), bare.rfind("-", 0, end)) + 1
    if cut := _CUT_NAME.match(bare, last_word):
        rest = bare[cut.end() : cut.end() + LOOKAHEAD]
        ends_a_sentence = "." in cut[0] and not _NAME_SO_FAR.search(
            bare, max(last_word - LOOKAHEAD, 0), last_word
        )
        is_filler = LEAD_IN.fullmatch(cut[1]) or is_small_talk([cut[1].lower()])
        if not (ends_a_sentence or is_filler or opens_a_clause(rest, rest)):
            return True
    return bool(_AFTERTHOUGHT.match(bare, end, end + LOOKAHEAD))


def _uncorrected(clauses: list[Clause], correction: re.Match[str]) -> list[Clause]:
    """Returns the clauses that it cannot be about. A number corrects a number, and a name a name."""
    before = [each for each in clauses if each.start < correction.start()]
    shape = next((each for each in _SHAPES if each.search(f" {correction['new']}")), None)
    meant = [each for each in before if shape and shape.search(unaccented(each.text))] or before
    return [
        each
        for each in clauses
        if each.start >= correction.end() or (each.end <= correction.start() and each not in meant)
    ]


def _blanked(quoted: re.Match[str]) -> str:
    is_title = len(quoted[0]) < 40 and not re.search(
        r"(?i)\b(?:i|im|my|me|mi|soy|tengo|vivo)\b|[\n>]", quoted[0]
    )
    return ("X" if is_title else "\x00") * len(quoted[0])


def _clauses_of(text: str, bare: str, start: int, end: int) -> Iterator[Clause]:
    pieces = list(pieces_of(text, bare, start, end))
    is_question = "?" in bare[max(start, end - 4) : end]
    sentence, reported = bare[start:end][: 2 * LONGEST_CLAUSE], False
    for index, (joint, left, right) in enumerate(pieces):
        if right - left > LONGEST_CLAUSE:
            return
        lead_in = LEAD_IN.match(bare, left, right)
        left = lead_in.end() if lead_in else left
        clause = bare[left:right]
        asks = "¿" in joint or (is_question and index == len(pieces) - 1)
        if asks and not _REQUEST.match(clause):
            return
        if NOT_ASSERTED.search(clause) and not text[left:right].lower().startswith("sí"):
            return
        reported = bool(REPORTED.search(clause)) or (reported and not _CONTRAST.search(joint))
        sign_off = SIGN_OFF.search(clause)
        right = left + sign_off.start() if sign_off else right
        if left < right and not reported and "\x00" not in clause and not _is_left_open(bare, right):
            after = pieces[index + 1][1] if index + 1 < len(pieces) else end
            conditional = _CONDITION.search(clause) or _CONDITION.match(bare, after, end)
            said = " ".join(text[left:right].split())
            yield Clause(left, right, said, index > 0, bool(conditional), sentence)
