"""Tells whether a sentence may say what a memory did, in other words."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass

from memory_graph.safety.identifiers import Identifiers, dates_and_sums
from memory_graph.text.calendar import CALENDAR_WORDS
from memory_graph.text.language import Language, language_of
from memory_graph.text.names import find_names, name_forms
from memory_graph.text.passages import Span
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms, fold
from memory_graph.text.wording import Word, commonness, commonness_of_forms, placed_words

# On the Zipf scale, where "type" has 5.4, "dog" 5.2, "diabetes" 4.2 and "refund" 3.8.
_EVERYDAY = 5.3
_RARE = 4.5
_RARE_IN_A_POLICY = 3.0

_ROOT = 6
_DATE = re.compile(r"\b\d{4}-\d\d(?:-\d\d)?\b")


def root(term: str) -> str:
    """Returns the start of a keyword, which "allergy" and "allergic" share although their stems differ."""
    return term[:_ROOT] if term.isalpha() else term


@dataclass(frozen=True)
class Gist:
    """What gives a memory's text away."""

    keywords: frozenset[str]
    telling: frozenset[str]
    """The keywords that the text in its place lacks."""
    hints: frozenset[str]
    """The telling keywords that are not everyday words. One is enough in a reply that it may have prompted."""
    clues: Mapping[str, str]
    """By their roots, the words that give it away alone, whoever says them."""
    identifiers: Identifiers
    language: Language
    compounds: frozenset[frozenset[str]]
    """The keywords of each name, date or sum, which count as one."""

    @classmethod
    def of(
        cls, text: str, *, of_agent: bool, replacement: str = "", elsewhere: Set[str] = frozenset()
    ) -> "Gist":
        """Works out a text's gist. Keywords that are `elsewhere`, in facts that stand, are no clues to it."""
        undated, language = _DATE.sub(" ", text), language_of(text)
        keywords = content_terms(undated) or content_terms(text)
        # An edit that only adds a "not" leaves no telling keyword, and then they all tell.
        telling = keywords - content_terms(replacement) or keywords
        ranked = {w: commonness_of_forms(w, language) for w in placed_words(undated) if w.stem in telling}
        everyday = {word.stem for word, zipf in ranked.items() if zipf >= _EVERYDAY}
        figures = dates_and_sums(undated)
        candidates = {w: zipf for w, zipf in ranked.items() if _could_be_a_clue(w, figures)}
        clues = _clues(candidates, undated, of_agent)
        names = frozenset() if of_agent else name_forms(text, elsewhere | keywords - telling)
        identifiers = Identifiers.of([text]) | Identifiers(names=names)
        compounds = [" ".join(name.words) for name in names]
        compounds += [undated[start:end] for start, end in figures]
        return cls(
            keywords,
            telling,
            telling - everyday or (frozenset() if clues or names else telling),
            {root(word.stem): fold(word.spelled) for word in clues if word.stem not in elsewhere},
            identifiers - Identifiers.of([replacement]) - Identifiers(names=name_forms(replacement)),
            language,
            frozenset(filter(None, map(content_terms, compounds))),
        )

    def is_in(self, sentence: str, *, prompted: bool = False) -> bool:
        """Whether a sentence may repeat it. One that it may have `prompted` needs less in common."""
        said = content_terms(sentence)
        return self._is_mostly_in(said) or bool((prompted and self.hints & said) or self.giveaways(sentence))

    def giveaways(self, text: str) -> list[Span]:
        """Returns where a text has its clues and its identifiers."""
        words = placed_words(text) if self.clues else ()
        return [(word.start, word.end) for word in words if self._is_clue(word)] + self.identifiers.spans(
            text
        )

    def _is_mostly_in(self, said: frozenset[str]) -> bool:
        enough = min(len(self.keywords), max(2, len(self.keywords) / 2))
        shared = self.keywords & said
        count = len(shared) - sum(len(each & shared) - 1 for each in self.compounds if each & shared)
        return bool(self.telling & said) and (count >= enough or shared == self.keywords)

    def _is_clue(self, word: Word) -> bool:
        """Whether it is a clue, or akin to one and not far commoner: "quite" says nothing of Quito."""
        if not (clue := self.clues.get(root(word.stem))):
            return False
        limit = min(_EVERYDAY, max(_RARE, commonness(clue, self.language) + 1))
        return clue == fold(word.spelled) or commonness(word.spelled, self.language) < limit


def repeating_sentences(text: str, repeats: Callable[[str], bool], written_from_it: str = "") -> list[Span]:
    """Returns the sentences of a builder's text that repeat a memory.

    The builder may have begun with what a machine had `written_from_it`. If no sentence of that seems to repeat
    the memory, the machine used other words, and any that the builder kept may be the one.
    """
    reworded = not any(repeats(written_from_it[slice(*span)]) for span in split_sentences(written_from_it))
    sentences = {span: text[slice(*span)] for span in split_sentences(text)}
    return [
        span for span, each in sentences.items() if repeats(each) or (reworded and each in written_from_it)
    ]


def _could_be_a_clue(word: Word, figures: Sequence[Span]) -> bool:
    if any(start < word.start < end for start, end in figures):  # The "000" of a sum, or a date's year.
        return False
    return len(word.spelled) > (2 if word.stem.isdigit() else 1) and fold(word.spelled) not in CALENDAR_WORDS


def _clues(ranked: Mapping[Word, float], text: str, of_agent: bool) -> list[Word]:
    """Returns the plain names, the rare words, and the rarest unless it is everyday or part of another name.

    Every customer speaks of what a policy is about, so only a far rarer word gives a policy away.
    """
    if of_agent:
        return [word for word, zipf in ranked.items() if zipf < _RARE_IN_A_POLICY]
    plain = {word: name.is_plain for name in find_names(text) for word in name.words}
    rarest = min(ranked.values(), default=0)
    return [w for w, zipf in ranked.items() if zipf < _RARE or plain.get(w, zipf == rarest < _EVERYDAY)]
