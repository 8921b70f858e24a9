"""Notices derived text that is missing or out of date, and queues the job that writes it.

A change queues what it can see under its own lock. Expiry, a new setting, or a change to the agent's
knowledge that outdates a user's text are noticed by the first prompt that has to do without the text.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.derived import Basis, Derived, SessionSummary, basis_of
from memory_graph.model.ids import kind_of
from memory_graph.model.jobs import Job, Lane, Queue, new_job
from memory_graph.model.lines import memory_line
from memory_graph.model.manifest import Manifest
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import JobKind, Omission
from memory_graph.prompts.knowledge import current_digest
from memory_graph.queue.lanes import queue_jobs
from memory_graph.safety.withholding import Withdrawn
from memory_graph.services import Services

_REWRITES = {
    "summary": JobKind.COMPACTION,
    "portrait": JobKind.PORTRAIT,
    "trajectory": JobKind.TRAJECTORY,
    "digest": JobKind.DIGEST,
}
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
        _rewrite_once(services, item, basis)
        for item, text, basis in _written(before, memories)
        if withdrawn.outdates(text, basis, basis.counter, before.sayings)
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
        if e.reason == Omission.WITHHELD and not e.of_agent and kind_of(e.item_id) in _REWRITES
    }
    if withheld:
        written = _written(memory, memory.memories)
        jobs += [_rewrite_once(services, item, basis) for item, _, basis in written if item.id in withheld]
    if detail.omitted_turn_count:
        summary = memory.summary_of(session_id)
        key = f"compaction:{summary.id if summary else session_id}:{turn_index // _TURNS_BEFORE_ASKING_AGAIN}"
        jobs.append(new_job(JobKind.COMPACTION, session_id, manifest, Queue.LIVE, manifest.at, key))
    jobs = [job for job in jobs if not memory.has_requested(job.key)]
    await queue_jobs(services, jobs)
    memory.note_requested(job.key for job in jobs)


def _written(memory: WorkingSet, rows: Mapping[str, Memory]) -> Iterator[tuple[Derived | Memory, str, Basis]]:
    for derived in memory.derived.values():
        yield derived, derived.full_text, derived.basis
    for row in rows.values():
        if row.standing and (basis := basis_of(row)):
            yield row, row.text, basis


def rewrite_job(item: Derived | Memory, now: datetime, key: str | None = None) -> Job:
    """Returns the job that writes a derived text or a trajectory again."""
    subject_id = item.session_id if isinstance(item, SessionSummary) else item.owner_id
    # Behind any import that is under way, whose next sessions would only outdate it again.
    return new_job(_REWRITES[kind_of(item.id)], subject_id, item, Queue.BULK, now, key)


def _rewrite_once(services: Services, item: Derived | Memory, basis: Basis) -> Job:
    """Returns a rewrite that is keyed by the text, since a text goes out of date only once."""
    return rewrite_job(item, services.now(), f"rewrite:{item.id}:{basis.counter}")


def _digest_job(services: Services, agent_id: str, key: str | None) -> Job:
    return new_job(JobKind.DIGEST, agent_id, Lane(agent_id, agent_id), Queue.LIVE, services.now(), key)
