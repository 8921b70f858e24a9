"""A process's cache of working sets, bounded by bytes and kept current by each owner's counter."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterator, Sequence
from datetime import UTC, tzinfo
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from memory_graph.cache.working_set import Changes, WorkingSet
from memory_graph.model.conversations import Message, Reference, Session, User
from memory_graph.model.derived import parse_derived
from memory_graph.model.memories import Memory
from memory_graph.model.parts import Part
from memory_graph.settings import Settings
from memory_graph.store.database import Database, Row, Runner

_MEGABYTE = 2**20
_SMALLEST_MESSAGE_BYTES = 2000
_PAGE = 200
_MESSAGE_FIELDS = """
    id agent_id owner_id session_id turn_id turn_index position role name text external_id tool_calls_json
    tool_call_id passages vectors embedding_model digest secrets withheld review_state erasure_id
    off_record asks_to_forget covers_next expired_at
""".split()
"""Messages come as lists of these, after their time. Thousands of maps would spend long on their keys."""


class WorkingSets:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._limit = int(settings.cache_megabytes * _MEGABYTE)
        self._limit_each = min(self._limit, int(settings.user_cache_megabytes * _MEGABYTE))
        self._cached: OrderedDict[str, tuple[WorkingSet, int]] = OrderedDict()
        self._forgotten_while_read: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self.nbytes = 0

    async def at_least(self, owner_id: str, counter: int, zone: tzinfo | None = None) -> WorkingSet:
        """The working set, for a caller who has just read the counter. Usually this costs no round trip."""
        cached = self._find(owner_id, zone)
        if cached and cached.counter >= counter:
            return cached
        return await self.locked(self._database, owner_id, zone)

    async def current(self, owner_id: str, zone: tzinfo | None = None) -> WorkingSet:
        [row] = await self._database.read("cache/read_counter", owner_id=owner_id)
        return await self.at_least(owner_id, row["changes"], zone)

    async def of_user(self, user: User) -> WorkingSet:
        return await self.current(user.id, user.zone)

    async def locked(self, runner: Runner, owner_id: str, zone: tzinfo | None = None) -> WorkingSet:
        """Takes the owner's lock and catches up. In a transaction, nothing can then change until it ends."""
        wanted = {
            "owner_id": owner_id,
            "most": self._limit_each // _SMALLEST_MESSAGE_BYTES,
            "page": _PAGE,
            "message_fields": _MESSAGE_FIELDS,
        }
        if cached := self._find(owner_id, zone):
            since, zone = cached.counter, cached.zone
            pages = await runner.run("cache/read_changes", since=since, **wanted)
            if cached.erasures == pages[0]["erasures"]:
                self.advance(cached, _parse(since, pages))
                return cached
            self.forget(owner_id)
        forgotten = self._forgotten_while_read.setdefault(owner_id, asyncio.Event())
        fill = partial(_filled, owner_id, zone or UTC)
        fresh = await runner.stream("cache/read_changes", fill, since=-1, **wanted)
        # Only work that was already under way asks for a tombstone.
        if not fresh.erased and not forgotten.is_set():
            self._keep(fresh)
        return fresh

    def advance(self, working_set: WorkingSet, changes: Changes) -> None:
        """Applies changes to a set.

        A set that was dropped while its caller worked, as an erasure drops it, is not put back.
        """
        working_set.apply(changes)
        if self._find(working_set.owner_id, None) is working_set:
            self._keep(working_set)

    def forget(self, owner_id: str) -> None:
        self.nbytes -= self._cached.pop(owner_id, (None, 0))[1]
        if forgotten := self._forgotten_while_read.pop(owner_id, None):
            forgotten.set()

    def _find(self, owner_id: str, zone: tzinfo | None) -> WorkingSet | None:
        """Returns the cached set. A set indexed in another time zone is no use to a caller who names one."""
        cached, _ = self._cached.get(owner_id, (None, 0))
        if cached is None or zone not in (None, cached.zone):
            return None
        self._cached.move_to_end(owner_id)
        return cached

    def _keep(self, working_set: WorkingSet) -> None:
        if working_set.nbytes > self._limit_each:
            working_set.shrink_to(self._limit_each * 9 // 10)
        size = working_set.nbytes
        _, size_before = self._cached.pop(working_set.owner_id, (None, 0))
        self._cached[working_set.owner_id] = working_set, size
        self.nbytes += size - size_before
        while self.nbytes > self._limit and len(self._cached) > 1:
            _, (_, evicted) = self._cached.popitem(last=False)
            self.nbytes -= evicted


async def _filled(owner_id: str, zone: tzinfo, pages: AsyncIterator[Row]) -> WorkingSet:
    fresh = WorkingSet(owner_id, zone)

    def take(page: Row) -> None:
        fresh.erasures, fresh.erased = page["erasures"], page["erased"]
        fresh.fill(_parse(-1, [page]))

    async for page in pages:
        await asyncio.to_thread(take, page)  # Nobody else can see it yet, so it may leave the event loop.
    if fresh.counter < 0:
        raise LookupError(f"{owner_id} has no counter.")
    return fresh


def _parse(since: int, pages: Sequence[Row]) -> Changes:
    def rows(kind: str) -> Iterator[Any]:
        return (row for page in pages for row in page[kind])

    edited = {row["id"]: row for row in rows("edited_trajectories")}
    return Changes(
        since=since,
        counter=pages[0]["changes"],
        withdrawals=pages[0]["withdrawals"],
        sessions=list(map(Session.model_validate, rows("sessions"))),
        messages=list(map(_message, rows("messages"))),
        memories=[Memory.model_validate(row | edited.get(row["id"], {})) for row in rows("memories")],
        references=list(map(Reference.model_validate, rows("references"))),
        derived=list(map(parse_derived, rows("derived"))),
        parts=list(map(Part.model_validate, rows("parts"))),
    )


def _message(values: Sequence[Any]) -> Message:
    fields = zip(("at", *_MESSAGE_FIELDS), values, strict=True)
    return Message.model_validate({name: value for name, value in fields if value is not None})
