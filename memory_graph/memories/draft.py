"""A change to one owner's memories: decided in Python under their lock, then written in one statement."""

import unicodedata
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

from memory_graph.cache.working_set import WorkingSet
from memory_graph.memories.announcing import announcement, events_of
from memory_graph.memories.upkeep import owed_after_change
from memory_graph.model.errors import DatabaseUnavailable, erased
from memory_graph.model.events import Event
from memory_graph.model.ids import kind_of, new_id
from memory_graph.model.jobs import Job
from memory_graph.model.memories import Change, Memory, Revision, Source
from memory_graph.model.vocabulary import ChangeKind, MemoryKind
from memory_graph.queue.lanes import add_jobs, wake_lanes
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.text.terms import fold

T = TypeVar("T")


class Draft:
    """The owner's memories as they will stand, and the history that takes them there."""

    def __init__(self, working_set: WorkingSet, now: datetime, author: str | None = None) -> None:
        self.working_set = working_set
        self._counter = working_set.counter
        self.now = now
        self.author = author
        self.memories = dict(working_set.memories)
        self.before = dict(working_set.memories)
        self.revisited_turn_ids: set[str] = set()
        self._changes: dict[str, list[Change]] = {}

    def __iter__(self) -> Iterator[Memory]:
        return iter(list(self.memories.values()))

    @property
    def changed(self) -> list[Memory]:
        return [self.memories[memory_id] for memory_id in self._changes]

    @property
    def trajectory(self) -> Memory | None:
        return next((m for m in self if m.kind == MemoryKind.TRAJECTORY and not m.deleted_at), None)

    def twin_of(self, text: str, *, held_too: bool = False) -> Memory | None:
        """Returns the fact in force that has this text, but for case, spacing and a final full stop."""
        wanted = spelling(text)
        twins = (m for m in self if m.kind == MemoryKind.FACT and spelling(m.text) == wanted)
        current = (m for m in twins if not (m.deleted_at or m.superseded_by_id or m.expired(self.now)))
        return next((m for m in current if m.standing or (held_too and m.quarantined)), None)

    def add(self, memory: Memory, kind: ChangeKind, said_at: datetime | None = None) -> Memory:
        if not memory.standing and memory.withdrawn_at is None:
            memory = memory.model_copy(update=self._withdrawal)
        if self.author and kind not in (ChangeKind.DOUBT_DISMISSED, ChangeKind.DOUBT_RESTORED):
            memory = memory.model_copy(update={"corrected": True})
        self.memories[memory.id] = memory
        change = Change.of(memory, kind, self.now, self.author, said_at)
        self._changes.setdefault(memory.id, []).append(change)
        return memory

    def change(
        self, memory: Memory, kind: ChangeKind, said_at: datetime | None = None, /, **new: Any
    ) -> Memory:
        return self.add(self.memories[memory.id].model_copy(update=new), kind, said_at)

    def withdraw(
        self, memory: Memory, kind: ChangeKind, said_at: datetime | None = None, /, **new: Any
    ) -> Memory:
        """Makes a change after which the memory's text so far must reach no prompt, by any route."""
        return self.change(memory, kind, said_at, **self._withdrawal, **new)

    def give_reason(self, memory: Memory, words: Source) -> None:
        """Makes a memory's deletion its user's: it dates from their words, which its history points to."""
        when = {"deleted_at": words.said_at}
        self.memories[memory.id] = memory.model_copy(update=when | {"forgotten_in_id": words.message_id})
        reason = {"reason_message_id": words.message_id, "reason_start": words.start, "reason_end": words.end}
        changes = self._changes[memory.id]
        changes[-1] = changes[-1].model_copy(update={**when, **reason, "said_at": words.said_at})

    @property
    def _withdrawal(self) -> dict[str, Any]:
        return {"withdrawn_at": self.now, "withdrawn_counter": self._counter + 1}

    def revisit(self, memory: Memory) -> None:
        """Asks for the turn in which the memory was first said to be extracted from again."""
        if memory.sources:
            self.revisited_turn_ids.add(min(memory.sources, key=lambda source: source.order).turn_id)

    async def save(self, transaction: Runner) -> None:
        if self._changes:
            await transaction.run(
                "memories/save_memories",
                owner_id=self.working_set.owner_id,
                withdrawal=int(self.author is not None),
                memories=[self._writes(memory) for memory in self.changed],
                events=[event.properties() for memory in self.changed for event in self._events(memory)],
            )

    def _events(self, memory: Memory) -> Iterator[Event]:
        return events_of(self.before.get(memory.id), memory, self._changes[memory.id], self.now)

    def _writes(self, memory: Memory) -> dict[str, Any]:
        before = self.before.get(memory.id)
        revised = before is None or before.revision != memory.revision
        old_sources, old_closings = _links(before) if before else ((), ())
        sources, closings = _links(memory)
        return {
            "properties": memory.properties()
            | {"folded_text": fold(memory.text)}
            | announcement(before, memory, by_builder=self.author is not None),
            "is_new": before is None,
            "revisions": [self._revision(memory).properties()] if revised else [],
            "changes": [change.properties() for change in self._changes[memory.id]],
            "sources": _difference(old_sources, sources),
            "closings": _difference(old_closings, closings),
        }

    def _revision(self, memory: Memory) -> Revision:
        return Revision(
            id=new_id("revision"),
            agent_id=memory.agent_id,
            number=memory.revision,
            text=memory.text,
            provenance=memory.provenance,
            at=self.now,
            author=self.author,
        )


def spelling(text: str) -> str:
    """Returns a text without case, spacing or a final full stop.

    Accents and other marks stay, since "C" is not "C#" and "-5" is not "5".
    """
    return " ".join(unicodedata.normalize("NFC", text).casefold().removesuffix(".").split())


def _links(memory: Memory) -> tuple[Sequence[Source], Sequence[Source]]:
    return (*memory.sources, *memory.replaced_sources), (*memory.closings, *memory.replaced_closings)


def _difference(old: Sequence[Source], new: Sequence[Source]) -> dict[str, list[Any]]:
    return {
        "added": [vars(source) for source in set(new) - set(old)],
        "removed": [[source.message_id, source.start] for source in set(old) - set(new)],
    }


async def change_memories(
    services: Services,
    owner_id: str,
    decide: Callable[[Draft], T],
    *,
    author: str | None = None,
    first: Callable[[Runner], Awaitable[None]] | None = None,
    and_then: Callable[[Runner, Draft], Awaitable[None]] | None = None,
) -> T:
    """Runs `decide` on the owner's memories, and saves the result, in one transaction.

    `first` reads whatever else it needs, and `and_then` writes whatever goes with it, under the same lock.
    A change with an `author` is a builder's, and voids any prompt being built meanwhile.
    """

    async def work(transaction: Runner) -> tuple[T, list[Job]]:
        draft = Draft(await services.working_sets.locked(transaction, owner_id), services.now(), author)
        if draft.working_set.erased:
            raise erased(kind_of(owner_id), "id")
        if first:
            await first(transaction)
        result = decide(draft)
        await draft.save(transaction)
        jobs = owed_after_change(draft.working_set, draft.memories, draft.changed, services)
        await add_jobs(transaction, jobs)
        if and_then:
            await and_then(transaction, draft)
        return result, jobs

    result, jobs = await services.database.transact(work)
    wake_lanes(services, jobs)
    # Catching up now keeps that read off the owner's next turn.
    with suppress(DatabaseUnavailable):
        await services.working_sets.locked(services.database, owner_id)
    return result
