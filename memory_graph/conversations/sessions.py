"""Starting, ending, resetting and deleting sessions."""

from dataclasses import dataclass
from datetime import datetime

from memory_graph.extraction.queueing import closing_jobs
from memory_graph.model.chain import Chain
from memory_graph.model.checks import invalid, optional_label
from memory_graph.model.conversations import Agent, Session, Turn
from memory_graph.model.errors import ErrorCode, Refusal, erased
from memory_graph.model.ids import lookup_key, new_id
from memory_graph.model.jobs import Job
from memory_graph.model.vocabulary import Channel, SessionMode
from memory_graph.owners.users import ensure_user
from memory_graph.queue.lanes import add_jobs, wake_lanes
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.nodes import require
from memory_graph.store.paging import Listing

SESSIONS = Listing("conversations/list_sessions", (int,), Session.model_validate)


async def start_session(
    services: Services,
    agent_id: str,
    user_external_id: str | None,
    mode: SessionMode,
    external_id: str | None = None,
) -> Session:
    """Starts a session, or returns the one of its user, or else its agent, that has this `external_id`."""
    external_id = optional_label(external_id, "externalId")
    if user_external_id is not None:
        user = await ensure_user(services, agent_id, user_external_id)
        return await open_session(services, Opening(agent_id, user.id, mode, external_id))
    await require(services.database, Agent, agent_id, "agentId")
    if mode == SessionMode.LIVE:
        raise invalid("userExternalId", "A LIVE session needs a user. Give `userExternalId`, or use TEST.")
    return await open_session(services, Opening(agent_id, None, mode, external_id))


@dataclass(frozen=True)
class Opening:
    """How a session is to start."""

    agent_id: str
    user_id: str | None
    mode: SessionMode
    external_id: str | None = None
    channel: Channel = Channel.GRAPHQL
    inherited_ids: tuple[str, ...] | None = None
    request_key: str | None = None
    """Stands for the request that opens it, so that copies which arrive together open only one."""

    @property
    def key(self) -> str | None:
        """The session's unique key, if it is named. A user's calls over MCP share one, as their searches do."""
        scope_id = self.user_id or self.agent_id
        if self.channel.only_records:
            return lookup_key(f"{self.channel.lower()}:{scope_id}", "")
        return lookup_key(scope_id, self.external_id) if self.external_id else self.request_key


async def open_session(services: Services, opening: Opening, *, running: bool = False) -> Session:
    """Returns the session that already has its key, or else a new one.

    A new one takes the key of a deleted session and, with `running`, of an ended one.
    """
    session_id, now, user_id = new_id("session"), services.now(), opening.user_id
    session = Session(
        id=session_id,
        owner_id=user_id or session_id,
        number=0,
        started_at=now,
        last_active_at=now,
        head_seal=Chain(services.trace_key, session_id).head_seal,
        **vars(opening),
    )
    name = "conversations/start_session" if user_id else "conversations/start_session_without_user"
    if not (rows := await services.database.run(name, key=opening.key, session=session.properties())):
        raise erased("user" if user_id else "agent", "userExternalId" if user_id else "agentId")
    started = Session.model_validate(rows[0]["session"])
    if started.deleted_at or (running and started.ended_at):
        await services.database.run("conversations/release_session_key", id=started.id)
        return await open_session(services, opening, running=running)
    if started.mode != opening.mode:
        # The caller may have no right to see a session of that mode.
        message = "Another session already has this `externalId`. Give another."
        raise Refusal(ErrorCode.CONFLICT, message, "externalId")
    return started


async def end_session(services: Services, session_id: str) -> Session:
    """Ends the session. Ending it again changes nothing."""
    await end_if_running(services, session_id, None)
    return await require(services.database, Session, session_id, "id")


async def end_if_running(services: Services, session_id: str, idle_before: datetime | None) -> None:
    """Ends the session and queues what follows; with `idle_before`, only if it has had no turn since then."""

    async def end(transaction: Runner) -> list[Job]:
        rows = await transaction.run(
            "conversations/end_session", id=session_id, now=services.now(), idle_before=idle_before
        )
        if not rows:
            return []
        # A message that was never answered was still said.
        unanswered = map(Turn.model_validate, rows[0]["unanswered"])
        jobs = closing_jobs(Session.model_validate(rows[0]["session"]), unanswered, services.now())
        await add_jobs(transaction, jobs)
        return jobs

    wake_lanes(services, await services.database.transact(end))
    services.positions.take(session_id)


async def reset_session(services: Services, session_id: str) -> Session:
    """Ends the session and starts a clean one for the same user, in the same mode."""
    ended = await end_session(services, session_id)
    return await open_session(services, Opening(ended.agent_id, ended.user_id, ended.mode))


@using_the_reserve()
async def delete_session(services: Services, session_id: str) -> Session:
    """Hides it and stops recall from it. Facts, and the traces that lead to its turns, stay."""
    await require(services.database, Session, session_id, "id")
    [row] = await services.database.run("conversations/delete_session", id=session_id, now=services.now())
    return Session.model_validate(row["session"])
