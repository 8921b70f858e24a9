"""Finds the messages and memories that have every word of a query, newest first, or else the closest."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from more_itertools import chunked

from memory_graph.model.base import Record, micros, surviving
from memory_graph.model.checks import TextLimit
from memory_graph.model.conversations import Agent, Message
from memory_graph.model.memories import Memory
from memory_graph.search.filters import SearchFilter
from memory_graph.search.indexing import SEARCHED_CHARACTERS, catch_up
from memory_graph.search.snippets import SnippetPart, best_stretch, snippet
from memory_graph.search.spellings import QueryWord, query_words, text_terms
from memory_graph.search.tokens import Tokens, all_of, any_of, periods_covering
from memory_graph.services import Services
from memory_graph.store.database import Database
from memory_graph.store.nodes import parse_node
from memory_graph.store.paging import Cursors, Window
from memory_graph.text.search_terms import Term

Key = tuple[int, str]
"""An entry's place in the results: its time in microseconds, and its item's id."""

_CURSORS = Cursors("search", (int, str))
_QUERY = TextLimit(SEARCHED_CHARACTERS)
_MOST_WORDS = 200  # Lucene takes 1,024 clauses. The other words are checked in the texts that it finds.
_FIRST_SECONDS, _WIDENING = 4096, 16
_CROWDED = 200
_CLOSEST, _ENOUGH_KEYWORDS = 50, 3
_MICROS = 1_000_000


@dataclass(frozen=True)
class SearchHit:
    item: Message | Memory
    stretch: Sequence[Term]
    """The query's words, where they stand closest together."""

    @property
    def at(self) -> datetime:
        return self.item.at if isinstance(self.item, Message) else self.item.learned_at

    @property
    def start(self) -> int:
        return min((term.start for term in self.stretch), default=0)

    @property
    def end(self) -> int:
        return max((term.end for term in self.stretch), default=0)

    @property
    def snippet(self) -> list[SnippetPart]:
        return snippet(self.item.text, self.stretch)


@dataclass(frozen=True)
class Results:
    nodes: Sequence[SearchHit] = ()
    has_next_page: bool = False
    has_previous_page: bool = False
    approximate: bool = False
    indexing: bool = False

    @property
    def cursors(self) -> list[str]:
        return [_CURSORS.cursor([micros(hit.at), hit.item.id]) for hit in self.nodes]


async def search(services: Services, agent: Agent, query: str, only: SearchFilter, window: Window) -> Results:
    """With a blank query, everything that the filter lets through is found."""
    query = _QUERY.check(query, "query", may_be_empty=True)
    after = _CURSORS.key(window.after, "after")
    words = await asyncio.to_thread(query_words, query)
    if agent.erasure_id or (query.strip() and not words):
        return Results()
    indexing = not await catch_up(services, agent.id)
    looking = _Search(services.database, agent.id, Tokens(services.trace_key, agent.id), words, only)
    start, end = await looking.period()
    hits = await looking.whole_matches(start, end, (after[0], after[1]) if after else None, window.size + 1)
    if hits or after:
        return Results(hits[: window.size], len(hits) > window.size, bool(after), indexing=indexing)
    closest = (await looking.closest(start, end))[: window.size]
    return Results(closest, approximate=bool(closest), indexing=indexing)


class _Search:
    def __init__(
        self, database: Database, agent_id: str, tokens: Tokens, words: set[QueryWord], only: SearchFilter
    ) -> None:
        self._database, self._agent_id, self._tokens, self._only = database, agent_id, tokens, only
        self._words = words
        self._keywords = {word for word in words if word.is_keyword}
        self._spellings = {spelling for word in words for spelling in word}

    async def period(self) -> tuple[int, int]:
        """Returns the seconds to search: those of the filter in which the agent has entries."""
        rows = await self._database.read("search/read_period", agent_id=self._agent_id)
        return self._only.seconds_within(rows[0]["first"], rows[0]["last"] + 1) if rows else (0, 0)

    async def whole_matches(self, start: int, end: int, after: Key | None, count: int) -> list[SearchHit]:
        hits: list[SearchHit] = []
        async for keys in self._newest_first(start, min(end, after[0] // _MICROS + 1) if after else end):
            for ids in chunked((key[1] for key in keys if not after or key < after), count):
                hits += [hit for hit, words in await self._read(ids) if words == self._words]
                if len(hits) >= count:
                    return hits
        return hits

    async def closest(self, start: int, end: int) -> list[SearchHit]:
        """Returns those with half of the keywords, or with several of a long query's, the best first."""
        if not self._keywords or len(self._words) == 1 or start >= end:
            return []
        wanted = any_of("words", {token for tokens in self._sought(self._keywords) for token in tokens})
        rows = await self._database.read(
            "search/find_closest", query=f"{wanted} +({self._narrowing(start, end)})^0", limit=_CLOSEST
        )
        enough = min((_count_keywords(self._words) + 1) // 2, _ENOUGH_KEYWORDS)
        found = await self._read([row["id"] for row in rows])
        hits = [hit for hit, words in found if _count_keywords(words) >= enough]
        return sorted(hits, key=lambda hit: -_count_keywords(self._words_among(hit.stretch)))

    async def _newest_first(self, start: int, end: int) -> AsyncIterator[list[Key]]:
        """Yields the matching entries, a period at a time, so that the cost follows the page and not the store.

        Lucene can sort only by score. So ever longer periods are asked for, and a crowded one is halved.
        """
        periods, length = [], _FIRST_SECONDS
        while end > start:
            periods.append((max(start, end - length), end))
            end, length = end - length, length * _WIDENING
        periods.reverse()
        wanted = " ".join(any_of("words", tokens) for tokens in self._sought(self._words))
        while periods:
            start, end = periods.pop()
            limit = _CROWDED if end - start > 1 else 2**31
            query = f"{wanted} {self._narrowing(start, end)}"
            [found] = await self._database.read("search/find_entries", query=query, limit=limit)
            if len(found["keys"]) < limit:
                yield sorted(map(tuple, found["keys"]), reverse=True)
            else:
                middle = (start + end) // 2
                periods += [(start, middle), (middle, end)]

    def _sought(self, words: set[QueryWord]) -> list[list[str]]:
        """Returns the tokens of the longest words, a list of alternatives for each."""
        longest = sorted(words, key=lambda word: (-len(word.text), word))[:_MOST_WORDS]
        return [self._tokens.of_terms(word) for word in longest]

    def _narrowing(self, start: int, end: int) -> str:
        only, tokens = self._only, self._tokens
        kinds = [token for kind in only.kinds for token in tokens.of_facets(kind=kind)]
        facets = tokens.of_facets(role=only.role, rating=only.rating, used=only.used_memory_id)
        clauses = (
            any_of("facets", kinds),
            all_of("facets", facets),
            any_of("facets", periods_covering(start, end)),
        )
        return " ".join(clauses)

    async def _read(self, ids: Sequence[str]) -> list[tuple[SearchHit, set[QueryWord]]]:
        """Returns each item with the query's words that it has. The graph decides, since an entry may be behind."""
        rows = await self._database.read(
            "search/read_found", ids=ids, agent_id=self._agent_id, **self._only.parameters()
        )
        items = {item.id: item for item in surviving(parse_node, (row["item"] for row in rows))}
        return await asyncio.to_thread(lambda: [self._matched(items[each]) for each in ids if each in items])

    def _matched(self, item: Record) -> tuple[SearchHit, set[QueryWord]]:
        assert isinstance(item, Message | Memory)
        terms = text_terms(item.text[:SEARCHED_CHARACTERS])
        matches = [term for term in terms if term.text in self._spellings]
        return SearchHit(item, best_stretch(matches)), self._words_among(matches)

    def _words_among(self, terms: Iterable[Term]) -> set[QueryWord]:
        held = {term.text for term in terms}
        return {word for word in self._words if not held.isdisjoint(word)}


def _count_keywords(words: Iterable[QueryWord]) -> int:
    return len({word.text for word in words if word.is_keyword})
