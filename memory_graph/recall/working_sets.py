"""A process's cache of working sets, bounded by bytes and kept current by each owner's counter."""

import asyncio
from collections import OrderedDict
from datetime import UTC, tzinfo

from memory_graph.conversations.records import Message, Reference, Session, User
from memory_graph.memories.records import Memory
from memory_graph.prompts.parts import Part
from memory_graph.recall.working_set import Changes, WorkingSet
from memory_graph.settings import Settings
from memory_graph.store.database import Database, Row, Runner
from memory_graph.tiers.records import parse_derived

_MEGABYTE = 2**20
_SMALLEST_MESSAGE_BYTES = 2000


class WorkingSets:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._limit = int(settings.cache_megabytes * _MEGABYTE)
        self._limit_each = min(self._limit, int(settings.user_cache_megabytes * _MEGABYTE))
        self._cached: OrderedDict[str, tuple[WorkingSet, int]] = OrderedDict()
        self.nbytes = 0

    async def at_least(self, owner_id: str, counter: int, zone: tzinfo | None = None) -> WorkingSet:
        """The working set, for a caller who has just read the counter. Usually this costs no round trip."""
        cached = self._find(owner_id, zone)
        if cached and cached.counter >= counter:
            return cached
        return await self.locked(self._database, owner_id, zone)

    async def current(self, owner_id: str, zone: tzinfo | None = None) -> WorkingSet:
        [row] = await self._database.read("recall/read_counter", owner_id=owner_id)
        return await self.at_least(owner_id, row["changes"], zone)

    async def of_user(self, user: User) -> WorkingSet:
        return await self.current(user.id, user.zone)

    async def locked(self, runner: Runner, owner_id: str, zone: tzinfo | None = None) -> WorkingSet:
        """Takes the owner's lock and catches up. In a transaction, nothing can then change until it ends."""
        cached = self._find(owner_id, zone)
        since = cached.counter if cached else -1
        most = self._limit_each // _SMALLEST_MESSAGE_BYTES
        [row] = await runner.run("recall/read_changes", owner_id=owner_id, since=since, most=most)
        if cached and cached.erasures != row["erasures"]:
            self.forget(owner_id)
            return await self.locked(runner, owner_id, cached.zone)
        if cached:
            self.advance(cached, _parse(since, row))
            return cached
        fresh = WorkingSet(owner_id, zone or UTC)
        fresh.erasures, fresh.erased = row["erasures"], row["erased"]
        # Nobody else can see it yet, so the long first fill may leave the event loop.
        await asyncio.to_thread(lambda: fresh.apply(_parse(since, row)))
        self._keep(fresh)
        return fresh

    def advance(self, working_set: WorkingSet, changes: Changes) -> None:
        working_set.apply(changes)
        self._keep(working_set)

    def forget(self, owner_id: str) -> None:
        self.nbytes -= self._cached.pop(owner_id, (None, 0))[1]

    def _find(self, owner_id: str, zone: tzinfo | None) -> WorkingSet | None:
        """A set indexed in another time zone is no use to a caller who names one."""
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


def _parse(since: int, row: Row) -> Changes:
    return Changes(
        since=since,
        counter=row["changes"],
        withdrawals=row["withdrawals"],
        sessions=[Session.model_validate(each) for each in row["sessions"]],
        messages=[Message.model_validate(each) for each in reversed(row["messages"])],
        memories=[Memory.model_validate(each) for each in row["memories"]],
        references=[Reference.model_validate(each) for each in row["references"]],
        derived=[parse_derived(each) for each in row["derived"]],
        parts=[Part.model_validate(each) for each in row["parts"]],
    )
