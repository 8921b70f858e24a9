"""Keyset pages of many lists in one round trip.

A paged statement takes `$ids`, `$after`, `$before` and `$limit`, and returns for each id its `total` and its
`rows`, each row a `[key, value]` pair in ascending order of key.
"""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cypher import statement
from memory_graph.model.base import Record, surviving
from memory_graph.model.checks import invalid
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.store.database import Database

T = TypeVar("T")
R = TypeVar("R", bound=Record)

USUAL_PAGE = 50
LARGEST_PAGE = 200


@dataclass(frozen=True)
class Window:
    """Relay's paging arguments. `last` pages backwards and overrides `first`, which has a default."""

    first: int = USUAL_PAGE
    after: str | None = None
    last: int | None = None
    before: str | None = None

    def __post_init__(self) -> None:
        field = "first" if self.last is None else "last"
        if self.size < 0:
            raise invalid(field, f"`{field}` cannot be negative.")
        if self.size > LARGEST_PAGE:
            message = f"A page holds at most {LARGEST_PAGE} items. Lower `{field}` and follow the cursors."
            raise Refusal(ErrorCode.TOO_LARGE, message, field)

    @property
    def size(self) -> int:
        return self.first if self.last is None else self.last


@dataclass(frozen=True)
class Page(Generic[T]):
    nodes: list[T]
    cursors: list[str]
    total_count: int
    has_next_page: bool
    has_previous_page: bool

    def followed_by(self, later: "Page[T]") -> "Page[T]":
        nodes, cursors = self.nodes + later.nodes, self.cursors + later.cursors
        return Page(nodes, cursors, self.total_count, later.has_next_page, self.has_previous_page)


@dataclass(frozen=True)
class Cursors:
    """Writes and reads the cursors of one kind of list."""

    name: str
    key_types: tuple[type, ...]

    def cursor(self, key: list[Any]) -> str:
        return urlsafe_b64encode(json.dumps([self.name, *key], separators=(",", ":")).encode()).decode()

    def key(self, cursor: str | None, field: str) -> list[Any] | None:
        if cursor is None:
            return None
        try:
            name, *key = json.loads(urlsafe_b64decode(cursor[:400]))
        except (ValueError, TypeError):
            name, key = None, []
        if name != self.name or tuple(map(type, key)) != self.key_types or not all(map(_storable, key)):
            raise invalid(field, f"`{field}` is not a cursor of this list. Use one from its `pageInfo`.")
        return list(key)

    def page(self, rows: Sequence[tuple[list[Any], T]], window: Window) -> Page[T]:
        """Pages values that are at hand, each with its key."""
        after, before = self.key(window.after, "after"), self.key(window.before, "before")
        within = [row for row in rows if (not after or row[0] > after) and (not before or row[0] < before)]
        within.sort(key=lambda row: row[0], reverse=window.last is not None)
        return self.page_of(within, len(rows), window, lambda value: value)

    def page_of(self, rows: Sequence[Any], total: int, window: Window, parse: Callable[[Any], T]) -> Page[T]:
        """Makes a page of the rows inside a window, given in the direction of paging and with any that follow."""
        more, backwards = len(rows) > window.size, window.last is not None
        rows = rows[: window.size][:: -1 if backwards else 1]
        rows = list(surviving(lambda row: (row[0], parse(row[1])), rows))
        return Page(
            nodes=[node for _, node in rows],
            cursors=[self.cursor(key) for key, _ in rows],
            total_count=total,
            has_next_page=window.before is not None or (more and not backwards),
            has_previous_page=window.after is not None or (more and backwards),
        )


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A kind of list: its statement, the types that make up its key, and how to read a row."""

    statement: str
    key_types: tuple[type, ...]
    parse: Callable[[Any], T]

    async def pages(
        self, database: Database, ids: Sequence[str], window: Window, filters: Mapping[str, Any]
    ) -> list[Page[T]]:
        text = statement(self.statement)
        if window.last is not None:
            text = text.replace(" ASC", " DESC")
        bounds = {"after": self.key(window.after, "after"), "before": self.key(window.before, "before")}
        rows = await database.run_text(text, {"ids": ids, "limit": window.size + 1, **bounds, **filters})
        found = {row["id"]: self._page(row["rows"], row["total"], window) for row in rows}
        return [found.get(parent) or self._page([], 0, window) for parent in ids]

    def page_by_id(self, records: Sequence[R], window: Window) -> Page[R]:
        """Pages records that are at hand in order of id, with the same cursors as the statement gives."""
        return self._cursors.page([([each.id], each) for each in records], window)

    async def every(self, database: Database, parent_id: str, **filters: Any) -> AsyncIterator[T]:
        async for nodes in self.batches(database, parent_id, LARGEST_PAGE, **filters):
            for node in nodes:
                yield node

    async def batches(
        self, database: Database, parent_id: str, size: int, **filters: Any
    ) -> AsyncIterator[list[T]]:
        window = Window(size)
        while True:
            [page] = await self.pages(database, [parent_id], window, filters)
            yield page.nodes
            if not page.has_next_page:
                return
            window = Window(size, page.cursors[-1]) if page.cursors else window

    def _page(self, rows: list[Any], total: int, window: Window) -> Page[T]:
        return self._cursors.page_of(rows, total, window, self.parse)

    @property
    def _cursors(self) -> Cursors:
        return Cursors(self.statement.rpartition("/")[2].removeprefix("list_"), self.key_types)

    def cursor(self, key: list[Any]) -> str:
        return self._cursors.cursor(key)

    def key(self, cursor: str | None, field: str) -> list[Any] | None:
        return self._cursors.key(cursor, field)


def _storable(value: int | str) -> bool:
    return value.isascii() if isinstance(value, str) else abs(value) < 2**63
