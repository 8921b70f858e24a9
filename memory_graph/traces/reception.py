"""Whether a memory that was not sent itself was inside a text that was. Every view asks here, so they agree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from memory_graph.memories.listing import read_revisions
from memory_graph.model.erasures import ERASED
from memory_graph.model.ids import kind_of
from memory_graph.model.injections import Injection
from memory_graph.model.memories import Revision
from memory_graph.model.parts import as_data
from memory_graph.model.vocabulary import Provenance, Reception
from memory_graph.settings import RULES
from memory_graph.store.database import Database
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms, words

_SHARE_OF_KEYWORDS = 0.6


@dataclass(frozen=True)
class SentText:
    """An item, in the words that a prompt had."""

    item_id: str
    item_revision: int | None
    text: str

    @classmethod
    def of(cls, injection: Injection) -> "SentText":
        return cls(injection.item_id, injection.revision, injection.text)

    @cached_property
    def bare(self) -> str:
        return _bare(self.text)

    @cached_property
    def sentences(self) -> list[frozenset[str]]:
        return [content_terms(self.text[start:end]) for start, end in split_sentences(self.text)]


@dataclass(frozen=True)
class Relative:
    """An item that may say what a memory says: a text written from it, or a message that it came from."""

    item_id: str
    item_revision: int | None
    revision: Revision
    """The memory's, when the item was written or said."""
    quotes: Sequence[str]
    by_model: bool = False

    @property
    def is_source(self) -> bool:
        return kind_of(self.item_id) == "message"

    def reception_in(self, sent: SentText) -> Reception:
        if (sent.item_id, sent.item_revision) != (self.item_id, self.item_revision):
            return Reception.NOT_SENT
        # What has been erased cannot be read, and nobody who received it should be overlooked.
        if ERASED in sent.text or self._is_quoted_in(sent) or self._is_reworded_in(sent):
            return Reception.INSIDE
        return Reception.NOT_SENT if self.is_source else Reception.STOOD_FOR

    def _is_quoted_in(self, sent: SentText) -> bool:
        quotes = (_bare(as_data(each)) for each in self.quotes)
        if self.is_source:  # A long quote may span several passages.
            return any(quote in sent.bare or sent.bare in quote for quote in quotes)
        wording = f" {as_data(self.revision.text)} "
        return wording in f" {sent.text} " or any(quote in sent.bare for quote in quotes)

    def _is_reworded_in(self, sent: SentText) -> bool:
        """Estimates it for a model's text. The rules reword nothing."""
        if not self.by_model:
            return False
        keywords = content_terms(self.revision.text)
        numbers = set(filter(str.isdigit, keywords))
        return any(numbers <= said and has_most_of(keywords, said) for said in sent.sentences)


class Received(NamedTuple):
    reception: Reception
    inside_ids: Sequence[str] = ()


class Asked(NamedTuple):
    memory_id: str
    prompt: tuple[SentText, ...]


def has_most_of(keywords: frozenset[str], said: frozenset[str]) -> bool:
    return bool(keywords) and len(keywords & said) >= _SHARE_OF_KEYWORDS * len(keywords)


async def read_receptions(database: Database, asked: Sequence[Asked]) -> list[Received]:
    """Returns the most direct way in which each memory reached its prompt."""
    relatives = await read_relatives(database, [each.memory_id for each in asked])
    return list(map(_received, asked, relatives))


async def read_sent_inside(database: Database, prompts: Sequence[tuple[SentText, ...]]) -> list[list[str]]:
    """Returns, for each prompt, the ids of the memories that it had only inside other texts."""
    item_ids = [[each.item_id for each in prompt] for prompt in prompts]
    rows = await database.read("traces/read_memories_behind", prompts=item_ids)
    asked = [[Asked(id, prompt) for id in row["ids"]] for prompt, row in zip(prompts, rows, strict=True)]
    found = iter(await read_receptions(database, [each for group in asked for each in group]))
    return [
        [each.memory_id for each in group if next(found).reception == Reception.INSIDE] for group in asked
    ]


async def read_relatives(database: Database, memory_ids: Sequence[str]) -> list[list[Relative]]:
    rows = await database.read("traces/read_relatives", ids=memory_ids)
    revisions = await read_revisions(database, memory_ids)
    return [list(_relatives(row, own)) if own else [] for row, own in zip(rows, revisions, strict=True)]


def _relatives(row: dict[str, Any], revisions: Sequence[Revision]) -> Iterable[Relative]:
    def in_force(at: datetime) -> Revision:
        return next((each for each in reversed(revisions) if each.at <= at), revisions[0])

    sources = [each for each in row["sources"] if each["at"] and words(each["quote"] or "")]
    for source in sources:
        yield Relative(source["message_id"], None, in_force(source["at"].to_native()), [source["quote"]])
    for text in (each for each in row["texts"] if each["at"]):  # One that is expiring has none.
        quotes = [each["quote"] for each in sources if each["session_id"] == text["session_id"]]
        by_model = text["writer"] not in (RULES, Provenance.RULE_EXTRACTED)
        yield Relative(text["id"], text["revision"], in_force(text["at"].to_native()), quotes, by_model)


def _received(asked: Asked, relatives: Sequence[Relative]) -> Received:
    if any(sent.item_id == asked.memory_id for sent in asked.prompt):
        return Received(Reception.ITSELF)
    ways = [(each.reception_in(sent), sent.item_id) for sent in asked.prompt for each in relatives]
    inside = dict.fromkeys(item_id for way, item_id in ways if way == Reception.INSIDE)
    best = min((way for way, _ in ways), key=lambda way: way.distance, default=Reception.NOT_SENT)
    return Received(best, list(inside))


def _bare(text: str) -> str:
    return f" {' '.join(words(text))} "
