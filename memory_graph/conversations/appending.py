"""The one path by which a live turn grows: read, decide, build, and commit if nothing moved meanwhile."""

import asyncio
import random
from collections import ChainMap
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import InstanceOf

from memory_graph.conversations.branching import take_branch
from memory_graph.conversations.committing import TurnWrite, commit
from memory_graph.conversations.fingerprints import of_setup
from memory_graph.conversations.incoming import IncomingMessage, append_message
from memory_graph.conversations.references import Found, as_references
from memory_graph.extraction.queueing import early_extraction_jobs, extraction_jobs
from memory_graph.memories.upkeep import request_upkeep
from memory_graph.model.calls import CallSetup, Completion
from memory_graph.model.chain import Chain
from memory_graph.model.conversations import Message, Place, Session, Turn
from memory_graph.model.errors import ErrorCode, Refusal, erased, expired
from memory_graph.model.ids import fingerprint, new_id
from memory_graph.model.manifest import Manifest
from memory_graph.model.memories import quarantine
from memory_graph.model.parts import REASONING, Line, Part
from memory_graph.model.usage import Usage
from memory_graph.model.vocabulary import Channel, Role, TurnState
from memory_graph.prompts.building import PromptInputs
from memory_graph.prompts.client_turns import read_counterparts
from memory_graph.prompts.recording import record_prompt
from memory_graph.prompts.transcript import read_inherited
from memory_graph.services import Services
from memory_graph.store.positions import Position
from memory_graph.traces.use_jobs import use_jobs

_ATTEMPTS = 10


@dataclass(frozen=True)
class Addition:
    """What to add to a turn. A state that awaits the model also gets a prompt and its manifest."""

    turn: Turn | None
    """None opens a new turn."""
    said: Sequence[IncomingMessage]
    state: TurnState
    key: str | None = None
    setup: CallSetup = field(default_factory=CallSetup)
    references: Sequence[Found] = ()
    channel: Channel = Channel.GRAPHQL
    after: Place | None = None
    """The turn that a new one follows, if not the latest. The turns that followed it so far are replaced."""
    client_text: str | None = None
    """A new turn's message as its client has it, which differs if words were erased from it."""
    usage: Usage | None = None
    """Of the call that gave these messages."""

    @property
    def calls(self) -> bool:
        recalls = self.channel.only_records and self.said[0].role == Role.USER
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
    """Adds to a turn whatever `decide` makes of its position, and starts again if that moved meanwhile.

    It takes a read, which overlaps with the embedding, and a write. A `cached` position spares the read.
    """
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
                    decision if isinstance(decision, TurnResult) else await _add(services, position, decision)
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


async def _add(services: Services, position: Position, addition: Addition) -> TurnResult | None:
    """Stores the addition. Returns None if the position proved to be out of date, and nothing was stored."""
    session, now = position.session, services.now()
    if session.prompts_expired_at:
        raise expired("sessionId")
    if addition.after and addition.after != session.tip:
        await take_branch(services, session, addition.after)
        return None
    knowledge = await services.working_sets.at_least(session.agent_id, position.agent_counter)
    memory = await services.working_sets.at_least(session.owner_id, position.counter, position.zone)
    counter = memory.counter

    turn, chain = _advanced(services, session, addition, now), Chain.of(session, services.trace_key)
    added = [append_message(services, incoming, turn, chain, now, session.mode) for incoming in addition.said]
    messages = [*(position.messages if addition.turn else ()), *added]
    reasoning = {
        message.id: Line(memory.owner_id, message.id, REASONING, incoming.reasoning)
        for incoming, message in zip(addition.said, added, strict=True)
        if incoming.reasoning and incoming.tool_calls
    }

    recording = None
    if addition.calls:
        began_with = await read_inherited(services.database, session, memory)
        inherited = [each for each in began_with if not each[0].expired_at]
        counterparts = await read_counterparts(services.database, addition.setup.history, memory)
        inputs = PromptInputs(
            position.agent,
            session,
            knowledge,
            memory,
            messages,
            addition.setup,
            now,
            services.embedder.name,
            inherited,
            counterparts,
            ChainMap(reasoning, memory.reasoning),
        )
        model = services.chat_model(position.agent) if addition.state == TurnState.CALLING else None
        recording = await record_prompt(services, inputs, turn, chain, model)

    write = TurnWrite(
        position=position,
        counter=counter,
        before=addition.turn,
        turn=turn,
        chain=chain,
        messages=list(map(_unrecallable, added)) if turn.channel.only_records else added,
        references=as_references(addition.references, turn, memory, now),
        recording=recording,
        usage=addition.usage,
        parts=recording.new_parts
        if recording
        else [Part.of(line, session.agent_id) for line in reasoning.values()],
        jobs=[*extraction_jobs(session, [turn], now), *use_jobs(position, turn, now)]
        if turn.state == TurnState.COMPLETED
        else [],
        early_jobs=early_extraction_jobs(session, turn, now)
        if turn.state == TurnState.AWAITING_TOOLS
        else [],
        now=now,
    )
    if not await commit(services, write, memory):
        return None

    manifest = recording.manifest if recording else None
    if manifest:
        await request_upkeep(services, manifest, session.id, turn.index, knowledge, memory)
    if services.spans:
        services.spans.report(position, turn, messages, manifest, services.now())
    return TurnResult.of(turn, messages, manifest, repeated=False)


def _unrecallable(message: Message) -> Message:
    """Returns the message with no passages. A program's query or request must never come back as an excerpt."""
    return message.model_copy(update={"passages": (), "vectors": None, **quarantine(None)})


def _fingerprints(services: Services, session: Session, addition: Addition) -> dict[str, Any]:
    if addition.channel != Channel.OPENAI:
        return {}
    key, scope_id = services.trace_key, session.user_id or session.agent_id
    return {
        "fingerprint": fingerprint(key, scope_id, addition.client_text or addition.said[0].text),
        "setup_fingerprint": of_setup(key, scope_id, addition.setup),
    }


def _advanced(services: Services, session: Session, addition: Addition, now: datetime) -> Turn:
    turn = addition.turn or Turn(
        id=new_id("turn"),
        agent_id=session.agent_id,
        owner_id=session.owner_id,
        session_id=session.id,
        index=session.turn_count + 1,
        at=now
        if addition.calls
        else addition.said[0].at or now,  # Only a time that is sealed can be verified.
        state=addition.state,
        channel=addition.channel,
        **_fingerprints(services, session, addition),
    )
    return turn.model_copy(
        update={
            "state": addition.state,
            "key": turn.key or addition.key,
            "call_count": turn.call_count + addition.calls,
            "calling_until": services.lease_end()
            if addition.state in (TurnState.LEARNING, TurnState.CALLING)
            else None,
            "error": None,
        }
    )
