"""Importing a finished session with its own timestamps. Its turns have no manifest: none is made up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from memory_graph.conversations.expired_messages import expired_messages, is_the_same
from memory_graph.conversations.incoming import IncomingMessage, analyse, append_message, checked_message
from memory_graph.extraction.queueing import closing_jobs
from memory_graph.model.base import epoch, surviving
from memory_graph.model.chain import Chain
from memory_graph.model.checks import invalid, optional_label
from memory_graph.model.conversations import Message, Session, Turn, User
from memory_graph.model.erasures import MASK
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.events import reviews_opened
from memory_graph.model.ids import lookup_key, new_id
from memory_graph.model.jobs import Job
from memory_graph.model.vocabulary import Channel, Role, SessionMode, TurnState
from memory_graph.owners.users import ensure_user
from memory_graph.services import Services
from memory_graph.settings import Settings

YEARS = range(1900, 2200)


@dataclass(frozen=True)
class FinishedSession:
    channel: Channel
    """IMPORT or ADD."""
    said: Sequence[IncomingMessage]
    key: str | None = None
    """The caller's: an import's external id, or else an idempotency key."""
    metadata_json: str | None = None

    @property
    def imported(self) -> bool:
        return self.channel == Channel.IMPORT

    @property
    def key_field(self) -> str:
        return "externalId" if self.imported else "idempotencyKey"


class EarlierImport(NamedTuple):
    session: Session
    messages: list[Message]
    """Those that are still stored."""

    @property
    def size(self) -> int:
        """How many messages it was stored with."""
        expired = self.session.transcript_expired_at
        return len(expired_messages(self.session) if expired else self.messages)

    def known(self, trace_key: bytes, said: Sequence[IncomingMessage]) -> int:
        """Returns how many of these messages, from the first on, are its own."""
        session = self.session
        if not session.transcript_expired_at:
            same = map(IncomingMessage.says_the_same_as, said, self.messages)
        elif session.resealed_at and session.resealed_at >= session.transcript_expired_at:
            return min(len(said), self.size)  # Its hashes were made under another installation's key.
        else:
            same = map(partial(is_the_same, trace_key), said, expired_messages(session))
        return sum(takewhile(bool, same))


async def import_transcript(
    services: Services,
    agent_id: str,
    user_external_id: str,
    external_id: str | None,
    said: Sequence[IncomingMessage],
) -> Session:
    finished = FinishedSession(Channel.IMPORT, said, external_id)
    return await store_finished_session(services, agent_id, user_external_id, finished)


async def store_finished_session(
    services: Services, agent_id: str, user_external_id: str, finished: FinishedSession
) -> Session:
    """Stores it whole or not at all. With a key, a repeat returns the first session."""
    finished = replace(finished, key=optional_label(finished.key, finished.key_field))
    said = _checked(finished.said, services.settings)
    user = await ensure_user(services, agent_id, user_external_id)
    said = [replace(incoming, at=_moment(incoming, user.zone)) for incoming in said]
    key = finished.key and lookup_key(user.id if finished.imported else f"add:{user.id}", finished.key)
    if key and (earlier := await _stored_before(services, key, replace(finished, said=said))):
        return earlier

    session, turns, messages = _seal(services, user, replace(finished, said=await analyse(services, said)))
    jobs: list[Job] = closing_jobs(session, turns, services.now())
    by_turn: dict[str, list[dict[str, object]]] = {turn.id: [] for turn in turns}
    for message in messages:
        by_turn[message.turn_id].append(_timed(message))
    rows = await services.database.run(
        "conversations/import_session",
        key=key,
        session=session.properties(),
        turns=[_timed(turn) | {"messages": by_turn[turn.id]} for turn in turns],
        jobs=[job.properties() for job in jobs],
        events=[event.properties() for event in reviews_opened(messages, services.now())],
    )
    if not rows:  # Another run of the same import won, or the user was erased and is now a new one.
        return await store_finished_session(services, agent_id, user_external_id, finished)
    services.wake(jobs[0])
    return session.model_copy(update={"number": rows[0]["number"]})


def _timed(record: Turn | Message) -> dict[str, object]:
    return {"properties": record.properties(without="at"), "at": epoch(record.at)}


def _checked(said: Sequence[IncomingMessage], settings: Settings) -> list[IncomingMessage]:
    if not said:
        raise invalid("messages", "`messages` is empty. Send at least one.")
    if len(said) > settings.max_import_messages:
        raise Refusal(
            ErrorCode.TOO_LARGE,
            f"`messages` has {len(said):,} messages and the limit is {settings.max_import_messages:,}. "
            "Split it into sessions, or raise RASTRO_MAX_IMPORT_MESSAGES.",
            "messages",
        )
    for i, incoming in enumerate(said):
        if incoming.at is None or incoming.at.year not in YEARS:
            raise invalid(f"messages.{i}.at", f"`at` must lie in the years {YEARS[0]} to {YEARS[-1]}.")
    return [checked_message(incoming, f"messages.{i}", settings) for i, incoming in enumerate(said)]


def _moment(incoming: IncomingMessage, zone: tzinfo) -> datetime:
    """Returns the message's time in UTC. One with no offset is read in `zone`."""
    assert incoming.at
    return in_utc(incoming.at, zone)


def in_utc(moment: datetime, zone: tzinfo) -> datetime:
    """Converts a moment to UTC, reading it in `zone` if it names none."""
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)


async def find_import(services: Services, key: str) -> EarlierImport | None:
    for row in await services.database.read("conversations/find_import", key=key):
        for session in surviving(Session.model_validate, [row["session"]]):
            return EarlierImport(session, list(surviving(Message.model_validate, row["messages"])))
    return None


async def _stored_before(services: Services, key: str, finished: FinishedSession) -> Session | None:
    if not (found := await find_import(services, key)):
        return None
    session, said, field = found.session, finished.said, finished.key_field
    same = found.size == len(said) == found.known(services.trace_key, said)
    # The caller may have no right to see a session of another mode, or to learn what it says.
    if not same or session.mode != SessionMode.LIVE:
        message = f"This user already has a session with this `{field}` and other messages. Give another id."
        raise Refusal(ErrorCode.CONFLICT, message, field)
    lost = MASK in session.metadata_json if session.metadata_json else session.transcript_expired_at
    if session.metadata_json != finished.metadata_json and not lost:
        raise Refusal(
            ErrorCode.CONFLICT, f"This `{field}` was used with other metadata. Give another.", field
        )
    return session


def _seal(
    services: Services, user: User, finished: FinishedSession
) -> tuple[Session, list[Turn], list[Message]]:
    """Builds the session and its chain. Each user message opens a turn, as does a greeting before the first."""
    chain = Chain(services.trace_key, new_id("session"))
    scope = {"agent_id": user.agent_id, "owner_id": user.id, "channel": finished.channel}
    turns: list[Turn] = []
    messages: list[Message] = []
    for incoming in finished.said:
        at = _moment(incoming, UTC)
        if not turns or incoming.role == Role.USER:
            place = {"session_id": chain.session_id, "index": len(turns) + 1}
            turns.append(Turn(id=new_id("turn"), at=at, state=TurnState.COMPLETED, **place, **scope))
        messages.append(append_message(services, incoming, turns[-1], chain, at, SessionMode.LIVE))
    last = max(message.at for message in messages)
    session = Session(
        id=chain.session_id,
        user_id=user.id,
        number=0,
        mode=SessionMode.LIVE,
        external_id=finished.key if finished.imported else None,
        imported=finished.imported,
        metadata_json=finished.metadata_json,
        started_at=min(message.at for message in messages),
        last_active_at=last,
        ended_at=last,
        turn_count=len(turns),
        **scope,
        **chain.properties(),
    )
    return session, turns, messages
