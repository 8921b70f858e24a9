"""Erasing a memory, a user or an agent, and previewing that.

Each owner's part is one transaction. An erasure that spans an agent's users does the subject's own part last,
so one that was interrupted is finished by asking for it again.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from memory_graph.erasure.of_a_memory import Target, copies_of, erase_content
from memory_graph.erasure.of_an_owner import erase_everything
from memory_graph.erasure.owner_texts import read_owner_texts
from memory_graph.erasure.plan import Plan
from memory_graph.memories.editing import find_memory
from memory_graph.memories.standing import delete_memory
from memory_graph.model.base import Record
from memory_graph.model.checks import checked_label, invalid
from memory_graph.model.conversations import Agent, Message, User
from memory_graph.model.erasures import ERASED, Erasure, Tally
from memory_graph.model.errors import not_found
from memory_graph.model.ids import new_id
from memory_graph.model.memories import Memory
from memory_graph.model.seals import erasure_seal
from memory_graph.model.vocabulary import MemoryKind
from memory_graph.queue.lanes import wake_lanes
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.store.nodes import read_nodes, require
from memory_graph.text.terms import content_terms

_MOST_PHRASES = 50


async def erase_memory(
    services: Services, kind: MemoryKind, memory_id: str, also: Sequence[str], author: str
) -> Memory:
    """Erases a fact or commitment with its repeats, and returns its tombstone.

    `also` names more words to redact, such as those that its paraphrases turned out to use.
    """
    memory, also = await find_memory(services, kind, memory_id), _checked(also)
    if not memory.erasure_id or also:
        if memory.of_agent:  # No prompt may get it while the users are gone through.
            await delete_memory(services, kind, memory.id, author)
        await _Run.of(services, memory, author, writes=True).over_content(memory, also)
    return await require(services.database, Memory, memory.id, "id")


async def erase_user(services: Services, user_id: str, author: str) -> User:
    user = await require(services.database, User, user_id, "id")
    if not user.erasure_id:
        await _Run.of(services, user, author, writes=True).over_everything([user.id])
    return await require(services.database, User, user.id, "id")


async def erase_agent(services: Services, agent_id: str, author: str) -> Agent:
    agent = await require(services.database, Agent, agent_id, "id")
    run = _Run.of(services, agent, author, writes=True)
    [row] = await services.database.run(
        "erasure/close_agent", erasure=run.erasure.properties(), erased=ERASED
    )
    run = _Run(services, Erasure.model_validate(row["erasure"]), writes=True)
    while owner_ids := await _owners(services, agent.id):  # A user may have been in the making.
        await run.over_everything(owner_ids)
    return await require(services.database, Agent, agent.id, "id")


async def preview_erasure(services: Services, subject_id: str, also: Sequence[str]) -> Tally:
    subject = await require(services.database, Record, subject_id, "id", "fact, commitment, user or agent")
    run = _Run.of(services, subject, "", writes=False)
    match subject:
        case Memory(kind=MemoryKind.FACT | MemoryKind.COMMITMENT):
            return await run.over_content(subject, _checked(also))
        case User():
            return await run.over_everything([] if subject.erasure_id else [subject.id])
        case Agent():
            return await run.over_everything(await _owners(services, subject.id))
    raise not_found("fact, commitment, user or agent", "id")


@dataclass(frozen=True)
class _Run:
    """One erasure, or with `writes` off its preview, carried out owner by owner."""

    services: Services
    erasure: Erasure
    writes: bool

    @classmethod
    def of(cls, services: Services, subject: Record, author: str, *, writes: bool) -> "_Run":
        erasure = Erasure(
            id=new_id("erasure"),
            agent_id=subject.agent_id,
            subject_id=subject.id,
            at=services.now(),
            author=author,
        )
        return cls(
            services, erasure.model_copy(update={"seal": erasure_seal(services.trace_key, erasure)}), writes
        )

    async def over_content(self, memory: Memory, also: Sequence[str]) -> Tally:
        database, now = self.services.database, self.erasure.at

        def in_own_texts(plan: Plan) -> None:
            texts = plan.texts
            copies = copies_of(memory.id, texts.memories)
            erase_content(plan, Target.of(copies, texts.memories, texts.messages, also, now))

        if not memory.of_agent:
            return await self._over(memory.owner_id, in_own_texts)
        knowledge = (await read_owner_texts(database, memory.agent_id)).memories
        copies = copies_of(memory.id, knowledge)
        taught = await read_nodes(database, {source.message_id for copy in copies for source in copy.sources})
        target = Target.of(
            copies, knowledge, [m for m in taught.values() if isinstance(m, Message)], also, now
        )
        owner_ids = await _owners(self.services, memory.agent_id)
        return Tally.total(
            [await self._over(each, partial(erase_content, target=target)) for each in owner_ids]
        )

    async def over_everything(self, owner_ids: Sequence[str]) -> Tally:
        return Tally.total([await self._over(each, erase_everything, closing=True) for each in owner_ids])

    async def _over(self, owner_id: str, decide: Callable[[Plan], None], *, closing: bool = False) -> Tally:
        services = self.services

        async def work(runner: Runner) -> Plan:
            plan = Plan(await read_owner_texts(runner, owner_id), self.erasure, services.trace_key)
            await asyncio.to_thread(decide, plan)
            if self.writes:
                await plan.apply(runner)
            if self.writes and closing:
                await runner.run(
                    "erasure/close_owner", id=owner_id, erasure_id=self.erasure.id, erased=ERASED
                )
            return plan

        if not self.writes:
            return (await work(services.database)).tally
        plan = await services.database.transact(work)
        services.working_sets.forget(owner_id)
        services.positions.forget(owner_id)
        wake_lanes(services, plan.jobs)
        return plan.tally


async def _owners(services: Services, agent_id: str) -> list[str]:
    [row] = await services.database.read("erasure/list_owners", id=agent_id)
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
