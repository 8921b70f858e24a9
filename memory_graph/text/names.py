"""The names in a text, and the ways in which another text may write them."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto

from memory_graph.text.calendar import CALENDAR_WORDS, MONTHS
from memory_graph.text.language import Language, language_of
from memory_graph.text.passages import Span
from memory_graph.text.plain import plain
from memory_graph.text.relatives import ANY_RELATIVE
from memory_graph.text.terms import STOP_WORDS, fold
from memory_graph.text.wording import Word, commonness, commonness_of_forms, placed_words

# On the Zipf scale, where "Elm" has 3.4, "John" 5.4, "best" 5.8, "will" 6.5 and "the" 7.7.
_RARE = 4.5
_COMMONER_THAN_ANY_NAME = 5.45
_ONLY_GRAMMAR = 6.6

_JOINT = re.compile(r"[-'’]|\s(?:&\s|(?:of|del?)\s(?:(?:the|la|l[oa]s)\s)?)?")
_INTRODUCTION = re.compile(
    r"\b(?:(?P<naming>named|called|names? (?:is|are)|goes by|llam(?:o|an?|ad[oa]s?)|nombre es)"
    r"|with|(?:married|engaged) to|con"
    rf"|(?:grand|step)?(?:{ANY_RELATIVE})s?(?: (?:is|are|es|son))?"
    r')[,:]? ["“(]?$'
)
_REACH = 32
_AND = re.compile(r",? (?:and|y|e) |, ")
_DAY_OR_YEAR = re.compile(r" \d")
# "Will is", "Will rides" and "Will's", but not "Will send" or "Will this".
_AFTER_A_SUBJECT = re.compile(r"(?! \w)| (?!t?his\b)(?:and|had|\w*[^\Ws]s|\w*[^\We]ed)\b")


class Spelling(Enum):
    """How a word has to be written to be the name."""

    ANY_CASE = auto()
    CAPITAL = auto()
    CAPITAL_UNLESS_A_VERB = auto()
    CAPITAL_IN_MID_SENTENCE = auto()


@dataclass(frozen=True)
class NameForm:
    """A whole name, or one word of it."""

    words: tuple[str, ...]
    """Without case or accents."""
    spelling: Spelling = Spelling.ANY_CASE

    def spans(self, text: str, said: Sequence[Word]) -> Iterator[Span]:
        spellings = self.words, (*self.words[:-1], f"{self.words[-1]}s")
        for at, word in enumerate(said):
            if fold(word.spelled).startswith(self.words[0]):
                run = said[at : at + len(self.words)]
                if tuple(fold(each.spelled) for each in run) in spellings and self._fits(word, text):
                    yield word.start, run[-1].end

    def _fits(self, word: Word, text: str) -> bool:
        if self.spelling == Spelling.ANY_CASE:
            return True
        if not word.spelled[0].isupper():
            return False
        if self.spelling == Spelling.CAPITAL or not _opens(word, text, ".!?:\n"):
            return True
        return self.spelling == Spelling.CAPITAL_UNLESS_A_VERB and bool(
            _AFTER_A_SUBJECT.match(text, word.end)
        )


@dataclass(frozen=True)
class Name:
    """A run of capitalised words."""

    spelled: str
    words: Sequence[Word]
    introduced: bool
    """It follows "named", "her son" or the like, so it is probably a person's."""

    @property
    def is_plain(self) -> bool:
        """Whether it is one word that is nothing else, as "Zoe" is, and "New York" and "April" are not."""
        return len(self.words) == 1 and not _is_ambiguous(self.words[0])

    def forms(self, language: Language, elsewhere: Set[str]) -> Iterator[NameForm]:
        """Yields what stands for it, but for keywords that are `elsewhere`. "In April" there is not her name."""
        whole = tuple(fold(word.spelled) for word in placed_words(self.spelled))
        own = [word for word in self.words if _is_ambiguous(word) or word.stem not in elsewhere]
        if len(whole) > 1 and own:
            yield NameForm(whole)
        for word in own:
            if _may_stand_alone(word) and (word.is_content or self.introduced or len(whole) == 1):
                yield NameForm((fold(word.spelled),), self._spelling_alone(word, language))

    def _spelling_alone(self, word: Word, language: Language) -> Spelling:
        zipf = commonness_of_forms(word, language)
        if _is_ambiguous(word):
            may_be_a_verb = zipf >= _COMMONER_THAN_ANY_NAME or not word.is_content
            return Spelling.CAPITAL_UNLESS_A_VERB if may_be_a_verb else Spelling.CAPITAL
        if zipf >= _COMMONER_THAN_ANY_NAME:
            return Spelling.CAPITAL_IN_MID_SENTENCE
        return Spelling.ANY_CASE if zipf < _RARE or self.introduced else Spelling.CAPITAL


def find_names(text: str) -> Iterator[Name]:
    """Yields the runs of words with a capital that no sentence or calendar explains."""
    lowered, introduction, end = plain(text), None, 0
    for run in _capitalised_runs(text):
        if not (introduction and _AND.fullmatch(text, end, run[0].start)):
            introduction = _INTRODUCTION.search(lowered, max(0, run[0].start - _REACH), run[0].start)
        end = run[-1].end
        if not introduction or _DAY_OR_YEAR.match(text, end):
            dates = CALENDAR_WORDS
        else:  # "Sees her son Monday" names nobody.
            dates = frozenset() if introduction["naming"] else CALENDAR_WORDS.difference(MONTHS)
        while run and fold(run[-1].spelled) in dates:
            run.pop()
        # A lone stop word has to follow a word, since a quotation or an item of a list may open with it.
        if run and (introduction or len(run) > 1 or run[0].is_content or _follows_a_word(run[0], text)):
            yield Name(text[run[0].start : run[-1].end], run, bool(introduction))


def names_in(text: str) -> Iterator[str]:
    """Yields the plain names, which count in any case and with any ending."""
    return (name.spelled for name in find_names(text) if name.is_plain)


def name_forms(text: str, elsewhere: Set[str] = frozenset()) -> frozenset[NameForm]:
    """Returns the forms of the names that are not plain, whose words have other uses too."""
    language = language_of(text)
    return frozenset(
        form for name in find_names(text) if not name.is_plain for form in name.forms(language, elsewhere)
    )


def _capitalised_runs(text: str) -> list[list[Word]]:
    runs: list[list[Word]] = []
    for word in placed_words(text):
        framing = not (word.is_content or fold(word.spelled) in STOP_WORDS)
        if not word.spelled[0].isupper() or word.spelled == "I" or framing or _opens(word, text):
            continue
        if runs and _JOINT.fullmatch(text, runs[-1][-1].end, word.start):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _opens(word: Word, text: str, after: str = ".!?:") -> bool:
    return text[max(0, word.start - _REACH) : word.start].rstrip(' "“¿¡')[-1:] in after


def _follows_a_word(word: Word, text: str) -> bool:
    return text[word.start - 1] == " " and text[word.start - 2].isalnum()


def _may_stand_alone(word: Word) -> bool:
    return len(word.spelled) > 1 and all(
        commonness(word.spelled, each) < _ONLY_GRAMMAR for each in ("en", "es")
    )


def _is_ambiguous(word: Word) -> bool:
    return not word.is_content or fold(word.spelled) in CALENDAR_WORDS
