"""Erasing a memory, a user or an agent, and previewing that.

An erasure is recorded before any text goes, and stays unfinished until the last owner's part commits. Each
owner's part is one transaction and can be done twice, so any process can take over an erasure that has stalled.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from memory_graph.erasure.of_a_memory import erase_content
from memory_graph.erasure.of_an_owner import erase_everything
from memory_graph.erasure.owner_texts import read_owner_texts
from memory_graph.erasure.plan import Plan
from memory_graph.erasure.target import Target, copies_of
from memory_graph.memories.editing import find_memory
from memory_graph.memories.standing import delete_memory
from memory_graph.model.base import Record
from memory_graph.model.checks import checked_label, invalid
from memory_graph.model.conversations import Agent, Message, User
from memory_graph.model.erasures import ERASED, Erasure, Tally
from memory_graph.model.errors import DatabaseUnavailable, for_the_log, not_found
from memory_graph.model.ids import new_id
from memory_graph.model.memories import Memory
from memory_graph.model.seals import erasure_seal
from memory_graph.model.vocabulary import MemoryKind
from memory_graph.queue.lanes import wake_lanes
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.nodes import read_nodes, require
from memory_graph.text.terms import content_terms

log = logging.getLogger(__name__)

_MOST_PHRASES = 50
_Check = Callable[[Runner], Awaitable[None]]


@using_the_reserve()
async def erase_memory(
    services: Services, kind: MemoryKind, memory_id: str, also: Sequence[str], author: str
) -> Memory:
    """Erases a fact or a commitment. `also` names more words to redact, such as those of its paraphrases."""
    memory, also = await find_memory(services, kind, memory_id), _checked(also)
    if not memory.erasure_id or also:
        await _finish(services, await _begin(services, memory, author, also))
    return await require(services.database, Memory, memory.id, "id")


@using_the_reserve()
async def erase_user(services: Services, user_id: str, author: str, check: _Check | None = None) -> User:
    """Erases a user. `check` runs under their lock as the erasure begins, and may raise to call it off."""
    user = await require(services.database, User, user_id, "id")
    if not user.erasure_id:
        await _finish(services, await _begin(services, user, author, check=check))
    return await require(services.database, User, user.id, "id")


@using_the_reserve()
async def erase_agent(services: Services, agent_id: str, author: str) -> Agent:
    agent = await require(services.database, Agent, agent_id, "id")
    await _finish(services, await _begin(services, agent, author))
    return await require(services.database, Agent, agent.id, "id")


async def preview_erasure(services: Services, subject_id: str, also: Sequence[str]) -> Tally:
    subject = await require(services.database, Record, subject_id, "id", "fact, commitment, user or agent")
    return await _Run(services, _new_erasure(services, subject, "", _checked(also)), writes=False).over(
        subject
    )


@using_the_reserve()
async def resume_erasures(services: Services) -> None:
    """Takes over the erasures that have made no progress for a lease's time, and finishes them in the background."""

    async def resume(erasure: Erasure) -> None:
        try:
            await _finish(services, erasure)
        except Exception as error:
            log.error("Erasure %s is unfinished, and will be tried again: %s", erasure.id, for_the_log(error))

    rows = await services.database.run(
        "erasure/take_stalled", now=services.now(), due_at=services.lease_end()
    )
    for erasure in (Erasure.model_validate(row["erasure"]) for row in rows):
        if not services.queue_for(erasure.id).locked():
            services.detach(resume(erasure))


async def _begin(
    services: Services, subject: Record, author: str, also: Sequence[str] = (), check: _Check | None = None
) -> Erasure:
    """Records an erasure, or returns the one that the same request began earlier."""
    statement = "erasure/close_agent" if isinstance(subject, Agent) else "erasure/begin"
    erasure = _new_erasure(services, subject, author, also)

    async def begin(transaction: Runner) -> Erasure:
        [row] = await transaction.run(statement, erasure=erasure.properties(), erased=ERASED)
        if check:
            await check(transaction)
        return Erasure.model_validate(row["erasure"])

    return await (services.database.transact(begin) if check else begin(services.database))


async def _finish(services: Services, erasure: Erasure) -> None:
    async with services.queue_for(erasure.id):
        subject = await require(services.database, Record, erasure.subject_id, "id")
        if isinstance(subject, Memory) and subject.of_agent and not subject.deleted_at:
            # No prompt may get it while the users are gone through.
            await delete_memory(services, subject.kind, subject.id, erasure.author)
        await _Run(services, erasure, writes=True).over(subject)


def _new_erasure(services: Services, subject: Record, author: str, also: Sequence[str]) -> Erasure:
    erasure = Erasure(
        id=new_id("erasure"),
        agent_id=subject.agent_id,
        subject_id=subject.id,
        at=services.now(),
        author=author,
        also_redact=tuple(also) or None,
        due_at=services.lease_end(),
    )
    return erasure.model_copy(update={"seal": erasure_seal(services.trace_key, erasure)})


@dataclass(frozen=True)
class _Run:
    """One pass of an erasure over every owner that it concerns, or its preview."""

    services: Services
    erasure: Erasure
    writes: bool

    async def over(self, subject: Record) -> Tally:
        match subject:
            case Memory(kind=MemoryKind.FACT | MemoryKind.COMMITMENT):
                return await self._over_content(subject)
            case User():
                return await self._over_one(subject.id, erase_everything, last=True)
            case Agent():
                return await self._over_all(erase_everything)
        raise not_found("fact, commitment, user or agent", "id")

    async def _over_content(self, memory: Memory) -> Tally:
        database, also = self.services.database, self.erasure.also_redact or ()

        def in_own_texts(plan: Plan) -> None:
            texts = plan.texts
            erase_content(
                plan, Target.of(copies_of(memory.id, texts.memories), texts.memories, texts.messages, also)
            )

        if not memory.of_agent:
            return await self._over_one(memory.owner_id, in_own_texts, last=True)
        read = partial(read_owner_texts, owner_id=memory.agent_id)
        knowledge = (await database.transact(read, timed=False)).memories
        copies = copies_of(memory.id, knowledge)
        taught = await read_nodes(database, {source.message_id for copy in copies for source in copy.sources})
        target = Target.of(copies, knowledge, [m for m in taught.values() if isinstance(m, Message)], also)
        return await self._over_all(partial(erase_content, target=target))

    async def _over_all(self, decide: Callable[[Plan], None]) -> Tally:
        """Goes through the agent's users, and ends with the agent. A user whose part fails holds up no other."""
        agent_id = self.erasure.agent_id
        tallies: dict[str, Tally] = {}
        # A user may have been in the making.
        while owner_ids := [each for each in await self._owners() if each not in tallies]:
            failure = None
            for owner_id in owner_ids:
                try:
                    tallies[owner_id] = await self._over_one(owner_id, decide, last=False)
                except DatabaseUnavailable:
                    raise
                except Exception as error:
                    failure = failure or error
            if failure:
                raise failure
        return Tally.total([*tallies.values(), await self._over_one(agent_id, decide, last=True)])

    async def _over_one(self, owner_id: str, decide: Callable[[Plan], None], *, last: bool) -> Tally:
        services = self.services

        async def work(runner: Runner) -> Plan:
            plan = Plan(await read_owner_texts(runner, owner_id), self.erasure, services.trace_key)
            if not plan.texts.erased:
                await asyncio.to_thread(decide, plan)
            if self.writes:
                await plan.apply(runner, due_at=None if last else services.lease_end())
            return plan

        if not self.writes:
            return (await work(services.database)).tally
        plan = await services.database.transact(work, timed=False)
        services.working_sets.forget(owner_id)
        services.positions.forget(owner_id)
        wake_lanes(services, plan.jobs)
        return plan.tally

    async def _owners(self) -> list[str]:
        [row] = await self.services.database.read("erasure/list_owners", id=self.erasure.agent_id)
        return list(row["ids"])


def _checked(phrases: Sequence[str]) -> list[str]:
    if len(phrases) > _MOST_PHRASES:
        raise invalid("alsoRedact", f"`alsoRedact` takes at most {_MOST_PHRASES} phrases.")
    for i, phrase in enumerate(phrases):
        if not content_terms(checked_label(phrase, f"alsoRedact.{i}")):
            raise invalid(
                f"alsoRedact.{i}", "This phrase has only words that every text has. Give a more telling one."
            )
    return list(phrases)
