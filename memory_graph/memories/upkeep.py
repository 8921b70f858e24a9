"""Notices derived text that is missing or out of date, and queues the job that writes it.

A change queues what it can see under its own lock. Expiry, a new setting, or a change to the agent's
knowledge that outdates a user's text are noticed by the first prompt that has to do without the text.
"""

from collections.abc import Iterator, Mapping, Sequence

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.derived import Basis, Derived, SessionSummary, basis_of
from memory_graph.model.ids import kind_of
from memory_graph.model.jobs import Job, Queue, new_job
from memory_graph.model.lines import memory_line
from memory_graph.model.manifest import Manifest
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import JobKind, Omission
from memory_graph.prompts.knowledge import current_digest
from memory_graph.queue.lanes import add_jobs
from memory_graph.safety.withholding import Withdrawn
from memory_graph.services import Services

_REWRITES = {"summary": JobKind.COMPACTION, "portrait": JobKind.PORTRAIT, "trajectory": JobKind.TRAJECTORY}
_TURNS_BEFORE_ASKING_AGAIN = 25


def owed_after_change(
    before: WorkingSet, memories: Mapping[str, Memory], changed: Sequence[Memory], services: Services
) -> list[Job]:
    now = services.now()
    if changed and changed[0].of_agent:
        tokens = sum(memory_line(fact, before.zone).tokens for fact in memories.values() if fact.usable(now))
        needed = tokens > services.settings.knowledge_tokens or current_digest(before)
        return [_digest_job(services, before.owner_id, None)] if needed else []
    if all((memory.withdrawn_counter or -1) <= before.counter for memory in changed):
        return []
    withdrawn = Withdrawn(memories, now)
    return [
        _rewrite_job(services, item, basis)
        for item, text, basis in _written(before, memories)
        if withdrawn.outdates(text, basis, basis.counter)
    ]


async def request_upkeep(
    services: Services,
    manifest: Manifest,
    session_id: str,
    turn_index: int,
    knowledge: WorkingSet,
    memory: WorkingSet,
) -> None:
    detail, jobs = manifest.detail, []
    if any(each.of_agent for each in detail.exclusions):
        digest = current_digest(knowledge)
        key = f"digest:{digest.id if digest else manifest.agent_id}:{services.settings.knowledge_tokens}"
        jobs.append(_digest_job(services, manifest.agent_id, key))
    withheld = {
        e.item_id
        for e in detail.exclusions
        if e.reason == Omission.WITHHELD and kind_of(e.item_id) in _REWRITES
    }
    if withheld:
        written = _written(memory, memory.memories)
        jobs += [_rewrite_job(services, item, basis) for item, _, basis in written if item.id in withheld]
    if detail.omitted_turn_count:
        summary = memory.summary_of(session_id)
        key = f"compaction:{summary.id if summary else session_id}:{turn_index // _TURNS_BEFORE_ASKING_AGAIN}"
        scope = {"agent_id": manifest.agent_id, "owner_id": manifest.owner_id}
        jobs.append(
            new_job(JobKind.COMPACTION, session_id, queue=Queue.LIVE, now=manifest.at, key=key, **scope)
        )
    jobs = [job for job in jobs if job.key not in memory.requested]
    await add_jobs(services.database, jobs)
    for job in jobs:
        memory.requested.add(job.key)
        services.wake(job)


def _written(memory: WorkingSet, rows: Mapping[str, Memory]) -> Iterator[tuple[Derived | Memory, str, Basis]]:
    for derived in memory.derived.values():
        yield derived, derived.full_text, derived.basis
    for row in rows.values():
        if row.standing and (basis := basis_of(row)):
            yield row, row.text, basis


def _rewrite_job(services: Services, item: Derived | Memory, basis: Basis) -> Job:
    """A text goes out of date only once, so the job is keyed by it."""
    subject_id = item.session_id if isinstance(item, SessionSummary) else item.owner_id
    scope = {
        "agent_id": item.agent_id,
        "owner_id": item.owner_id,
        "key": f"rewrite:{item.id}:{basis.counter}",
    }
    # Behind any import that is under way, whose next sessions would only outdate it again.
    return new_job(_REWRITES[kind_of(item.id)], subject_id, queue=Queue.BULK, now=services.now(), **scope)


def _digest_job(services: Services, agent_id: str, key: str | None) -> Job:
    scope = {"agent_id": agent_id, "owner_id": agent_id}
    return new_job(JobKind.DIGEST, agent_id, queue=Queue.LIVE, now=services.now(), key=key, **scope)
