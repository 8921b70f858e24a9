"""The one path by which a live turn grows: read, decide, build, and commit if nothing moved meanwhile."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from pydantic import InstanceOf

from memory_graph.cache.working_set import Changes
from memory_graph.conversations.incoming import IncomingMessage, append_message
from memory_graph.conversations.references import Found, as_references
from memory_graph.extraction.queueing import extraction_jobs
from memory_graph.memories.upkeep import request_upkeep
from memory_graph.model.base import epoch
from memory_graph.model.chain import Chain
from memory_graph.model.conversations import Completion, Message, Session, Turn
from memory_graph.model.errors import ErrorCode, Refusal, erased
from memory_graph.model.ids import fingerprint, new_id
from memory_graph.model.lines import frame_line
from memory_graph.model.manifest import Manifest
from memory_graph.model.memories import quarantine
from memory_graph.model.vocabulary import Channel, Role, TurnState
from memory_graph.prompts.building import PromptInputs
from memory_graph.prompts.recording import Recording, record_prompt
from memory_graph.prompts.transcript import read_inherited
from memory_graph.services import Services
from memory_graph.store.positions import Position

_ATTEMPTS = 10
_CALL_GRACE = timedelta(seconds=30)
_CANNOT_FAIL = TurnState.PREPARED, TurnState.COMPLETED
"""A turn in another state can fail without moving its session's head, which no guess would notice."""


@dataclass(frozen=True)
class Addition:
    """What to add to a turn. A state that awaits the model also gets a prompt and its manifest."""

    turn: Turn | None
    """None opens a new turn."""
    said: Sequence[IncomingMessage]
    state: TurnState
    key: str | None = None
    tools: str | None = None
    references: Sequence[Found] = ()
    system: str | None = None
    """The client's own system message."""
    channel: Channel = Channel.GRAPHQL

    @property
    def calls(self) -> bool:
        recalls = self.channel == Channel.MCP and self.said[0].role == Role.USER
        return recalls or self.state in (TurnState.PREPARED, TurnState.CALLING)


class TurnResult(Turn):
    """A turn as a request left it, so that answering the caller takes no further read."""

    messages: list[Message]
    manifest: Manifest | None
    """None if this request prepared no call."""
    repeated: bool
    """The request had been made before, and changed nothing."""
    completion: InstanceOf[Completion] | None = None
    """What the model gave, if this request called it."""

    @classmethod
    def of(
        cls, turn: Turn, messages: list[Message], manifest: Manifest | None = None, *, repeated: bool = True
    ) -> "TurnResult":
        return cls.model_construct(**vars(turn), messages=messages, manifest=manifest, repeated=repeated)


Decide = Callable[[Position, Sequence[IncomingMessage]], Addition | TurnResult]


async def append(
    services: Services,
    read: Callable[[], Awaitable[Position]],
    embedding: Awaitable[Sequence[IncomingMessage]],
    decide: Decide,
    cached: Position | None = None,
) -> TurnResult:
    """Two round trips, with the embedding done during the first; or only the second, if the guess is right."""
    embedded = asyncio.ensure_future(embedding)
    try:
        with services.metrics.stage("read"):
            position = cached or await read()
    finally:
        said = await embedded
    queue = services.queue_for(position.session.id)
    waited = queue.locked()
    async with queue:
        for attempt in range(_ATTEMPTS):
            if attempt or waited:
                position = await read()
            if position.session.erasure_id:
                raise erased("session", "sessionId")
            try:
                decision = decide(position, said)
                result = (
                    decision
                    if isinstance(decision, TurnResult)
                    else await _commit(services, position, decision)
                )
            except Refusal:
                if not position.cached:
                    raise
                result = None
            if result:
                return result
            await asyncio.sleep(random.uniform(0, 0.005 * attempt))
    raise Refusal(
        ErrorCode.CONFLICT, "The session kept changing. Nothing was stored; send the request again."
    )


async def _commit(services: Services, position: Position, addition: Addition) -> TurnResult | None:
    session, now = position.session, services.now()
    turn = _advanced(services, position.session, addition, now)
    chain = Chain.of(session, services.trace_key)
    added = [append_message(services, incoming, turn, chain, now, session.mode) for incoming in addition.said]
    messages = [*(position.messages if addition.turn else ()), *added]

    zone = position.user.zone if position.user else UTC
    knowledge = await services.working_sets.at_least(session.agent_id, position.agent_counter)
    memory = await services.working_sets.at_least(session.owner_id, position.counter, zone)
    cached = (
        {"counters": [memory.counter, position.agent_counter], "zone": str(zone)} if position.cached else None
    )
    recording: Recording | None = None
    if addition.calls:
        tools = frame_line(memory.owner_id, addition.tools) if addition.tools else None
        inherited = await read_inherited(services.database, session, memory)
        inputs = PromptInputs(
            position.agent, session, knowledge, memory, messages, tools, now, addition.system, inherited
        )
        model = services.chat_model(position.agent) if addition.state == TurnState.CALLING else None
        recording = await record_prompt(services, inputs, turn, chain, model)

    if turn.channel == Channel.MCP:  # These are a model's words, which must never come back as an excerpt.
        added = [
            each.model_copy(update={"passages": (), "vectors": None, **quarantine(None)}) for each in added
        ]
    jobs = extraction_jobs(session, [turn], now) if turn.state == TurnState.COMPLETED else []
    references = as_references(addition.references, session, memory, now)
    parts = recording.new_parts if recording else []
    head = chain.properties() | {"turn_count": max(session.turn_count, turn.index)}
    write = services.database.run(
        "conversations/append_to_turn",
        owner_id=session.owner_id,
        agent_id=session.agent_id,
        session_id=session.id,
        expected={
            "event_count": session.event_count,
            "ended": session.ended_at is not None,
            "withdrawals": recording.withdrawals if recording else None,
            "state": addition.turn and addition.turn.state,
            "cached": cached,
        },
        now=epoch(now),
        head=head,
        turn=turn.properties(without="at"),
        opens=addition.turn is None,
        messages=[message.properties(without="at") for message in added],
        references=[reference.properties() for reference in references],
        parts=[part.properties() for part in parts],
        manifests=[recording.manifest.properties(without="at")] if recording else [],
        edges=recording.edges(position.received if addition.turn else ()) if recording else [],
        jobs=[job.properties() for job in jobs],
    )
    with services.metrics.stage("commit"):
        rows = await write
    if not rows:
        return None
    services.scopes.note(turn)
    counter, withdrawals = rows[0]["changes"], rows[0]["withdrawals"]
    services.working_sets.advance(
        memory, Changes(counter - 1, counter, withdrawals, messages=added, references=references, parts=parts)
    )
    # With workers elsewhere, memory changes unseen between turns too often for a guess to pay.
    if turn.state in _CANNOT_FAIL and turn.index == head["turn_count"] and not services.settings.redis_url:
        moved = session.model_copy(update=head)
        services.positions.put(replace(position, session=moved, turn=None, messages=[], cached=True))
    for job in jobs:
        services.wake(job)
    if recording:
        services.metrics.tokens.labels("prompt").inc(recording.manifest.token_count)
        await request_upkeep(services, recording.manifest, session.id, turn.index, knowledge, memory)
    if services.spans:
        services.spans.report(
            position, turn, messages, recording.manifest if recording else None, services.now()
        )
    return TurnResult.of(turn, messages, recording.manifest if recording else None, repeated=False)


def _advanced(services: Services, session: Session, addition: Addition, now: datetime) -> Turn:
    turn = addition.turn or Turn(
        id=new_id("turn"),
        agent_id=session.agent_id,
        owner_id=session.owner_id,
        session_id=session.id,
        index=session.turn_count + 1,
        at=now,
        state=addition.state,
        channel=addition.channel,
        fingerprint=(
            fingerprint(services.trace_key, session.user_id or session.agent_id, addition.said[0].text)
            if addition.channel == Channel.OPENAI
            else None
        ),
    )
    # If this server dies during the call, a retry may take the turn over once the time is up.
    deadline = now + timedelta(seconds=services.settings.model_timeout_seconds) + _CALL_GRACE
    return turn.model_copy(
        update={
            "state": addition.state,
            "key": turn.key or addition.key,
            "call_count": turn.call_count + addition.calls,
            "calling_until": deadline if addition.state in (TurnState.LEARNING, TurnState.CALLING) else None,
            "error": None,
        }
    )
