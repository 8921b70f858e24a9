"""Extracting from past turns again. It adds what was missed, and never undoes what a builder did."""

from collections.abc import Sequence
from dataclasses import dataclass

from memory_graph.extraction import by_model
from memory_graph.extraction.batches import calls_to_extract
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent, Session
from memory_graph.model.errors import ErrorCode, Refusal, expired
from memory_graph.model.jobs import Lane, Queue, new_job
from memory_graph.model.vocabulary import JobKind, JobOutcome, SessionMode
from memory_graph.queue.lanes import Attempt, queue_jobs
from memory_graph.services import Services
from memory_graph.store.nodes import require
from memory_graph.text.tokens import count_tokens

_CALLS_AFTER_A_SESSION = 2  # Its summary, and the trajectory.
_TOKENS_OF_KNOWN_FACTS = 300


@dataclass(frozen=True)
class ReextractionCost:
    model: str | None
    session_count: int
    turn_count: int
    model_calls: int
    input_tokens: int


async def reprocess_session(services: Services, session_id: str) -> Session:
    session = await require(services.database, Session, session_id, "id")
    if session.mode == SessionMode.TEST or session.deleted_at:
        raise invalid("id", "Nothing is learned from a TEST session or a deleted one.")
    if session.transcript_expired_at:
        raise expired("id")
    await _queue(services, session, None)
    return session


async def estimate_reextraction(services: Services, agent: Agent) -> ReextractionCost:
    [row] = await services.database.read("extraction/measure_agent", id=agent.id)
    model = services.background_model(agent)
    if not model:
        return ReextractionCost(None, row["sessions"], row["turns"], 0, 0)
    spared = sum(len(tokens) - calls_to_extract(tokens, services.settings) for tokens in row["imported"])
    calls = row["turns"] - spared + _CALLS_AFTER_A_SESSION * row["ended"]
    # A message is read in its own turn, as the next turn's context, and for the summary.
    tokens = (
        calls * (count_tokens(by_model.INSTRUCTIONS) + _TOKENS_OF_KNOWN_FACTS) + 3 * row["characters"] // 4
    )
    return ReextractionCost(model, row["sessions"], row["turns"], calls, tokens)


async def reextract_agent(services: Services, agent_id: str, most_calls: int | None) -> Agent:
    agent = await require(services.database, Agent, agent_id, "agentId")
    if (
        most_calls is not None
        and (calls := (await estimate_reextraction(services, agent)).model_calls) > most_calls
    ):
        message = f"This would take about {calls:,} model calls. Nothing was queued; raise `maxModelCalls` to go on."
        raise Refusal(ErrorCode.TOO_LARGE, message, "maxModelCalls")
    job = new_job(JobKind.REEXTRACTION, agent.id, Lane(agent.id, agent.id), Queue.BULK, services.now())
    await queue_jobs(services, [job])
    return agent


async def queue_every_session(attempt: Attempt) -> None:
    services = attempt.services
    [row] = await services.database.read("extraction/read_sessions_to_reprocess", id=attempt.job.agent_id)
    for session_id in row["ids"]:
        await _queue(services, await require(services.database, Session, session_id, "id"), attempt.job.id)
    await attempt.finish(services.database, JobOutcome.QUEUED_MORE)


async def _queue(services: Services, session: Session, parent_id: str | None) -> None:
    """Queues a session's extractions and post-processing.

    Jobs are keyed by their parent, if they have one, so that its second attempt adds none twice.
    """
    [row] = await services.database.read("extraction/read_turns_to_reprocess", id=session.id)
    work: Sequence[tuple[JobKind, str]] = [(JobKind.EXTRACTION, turn_id) for turn_id in row["ids"]]
    if session.ended_at and session.mode == SessionMode.LIVE:
        work = [*work, (JobKind.POST_PROCESSING, session.id)]
    now = services.now()
    jobs = [
        new_job(kind, of, session, Queue.BULK, now, parent_id and f"{parent_id}:{of}") for kind, of in work
    ]
    await queue_jobs(services, jobs)
