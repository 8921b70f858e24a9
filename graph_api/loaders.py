"""Batches a request's reads, so that one row and two hundred cost the same number of round trips.

Nothing is cached between batches. So a mutation, or a long-lived socket, never serves what was read before.
"""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from datetime import datetime
from typing import Any, TypeVar, cast

from strawberry.dataloader import DataLoader

from memory_graph.conversations.appending import TurnResult
from memory_graph.investigation.as_of import read_memories_as_of
from memory_graph.memories.listing import MEMORIES, MemoryFilter
from memory_graph.model.base import Record
from memory_graph.model.conversations import Message, Turn
from memory_graph.model.manifest import Contents, Manifest
from memory_graph.model.memories import Memory
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes
from memory_graph.store.paging import Listing, Page, Window
from memory_graph.traces.injections import read_contents, read_manifests
from memory_graph.traces.transcripts import read_messages

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
R = TypeVar("R", bound=Record)

Reader = Callable[[Database, Sequence[K]], Awaitable[Sequence[T]]]
"""Reads one value for each key, in one round trip."""


class Loaders:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches: dict[Hashable, DataLoader[Any, Any]] = {}

    def load(self, reader: Reader[K, T], key: K) -> Awaitable[T]:
        return self._batched(reader, reader, key)

    def shared(self, read: Callable[[K], Awaitable[T]], key: K) -> Awaitable[T]:
        """Reads once for all the rows that ask for the same key, such as their owner."""

        async def read_each(_: Database, keys: Sequence[K]) -> list[T]:
            return [await read(each) for each in keys]

        return self._batched(read, read_each, key)

    def page(
        self, listing: Listing[T], parent_id: str, window: Window, **filters: Hashable
    ) -> Awaitable[Page[T]]:
        async def read(database: Database, ids: Sequence[str]) -> list[Page[T]]:
            return await listing.pages(database, ids, window, filters)

        return self._batched((listing, window, *filters.items()), read, parent_id)

    async def memories(
        self, owner_id: str, wanted: MemoryFilter, window: Window, as_of: datetime | None
    ) -> Page[Memory]:
        if not as_of:
            return await self.page(MEMORIES, owner_id, window, **wanted.parameters())
        then = await self.load(read_memories_as_of, (owner_id, as_of))
        return MEMORIES.page_by_id(list(filter(wanted.admits, then)), window)

    async def find(self, record: type[R], node_id: str | None) -> R | None:
        """Returns the node, or None for an unknown id or one of another kind."""
        found = await self.load(_read_nodes, node_id) if node_id else None
        return found if isinstance(found, record) else None

    def get(self, record: type[R], node_id: str) -> Awaitable[R]:
        """Returns a node that is known to exist, since another node refers to it."""
        return cast(Awaitable[R], self.load(_read_nodes, node_id))

    async def messages(self, turn: Turn) -> list[Message]:
        return turn.messages if isinstance(turn, TurnResult) else await self.load(read_messages, turn.id)

    async def manifest(self, turn: Turn) -> Manifest | None:
        if isinstance(turn, TurnResult) and turn.manifest:
            return turn.manifest
        manifests = await self.load(read_manifests, turn.id) if turn.call_count else []
        return manifests[-1] if manifests else None  # They may have expired since the turn was read.

    async def contents(self, manifest: Manifest) -> Contents:
        return manifest.contents or await self.load(_read_contents, tuple(manifest.detail.content_ids()))

    def _batched(self, batch: Hashable, reader: Reader[K, T], key: K) -> Awaitable[T]:
        async def read_each_once(keys: list[K]) -> list[T]:
            distinct = list(dict.fromkeys(keys))
            values = dict(zip(distinct, await reader(self._database, distinct), strict=True))
            return [values[each] for each in keys]

        if batch not in self._batches:
            self._batches[batch] = DataLoader(read_each_once, cache=False)
        return self._batches[batch].load(key)


async def _read_nodes(database: Database, ids: Sequence[str]) -> list[Record | None]:
    found = await read_nodes(database, ids)
    return [found.get(node_id) for node_id in ids]


async def _read_contents(database: Database, prompts: Sequence[tuple[str, ...]]) -> list[Contents]:
    return [await read_contents(database, {each for ids in prompts for each in ids})] * len(prompts)
