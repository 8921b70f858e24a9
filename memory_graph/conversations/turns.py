"""Preparing, continuing and completing a turn, and what a repeated request means."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from memory_graph.conversations.appending import Addition, TurnResult, append
from memory_graph.conversations.callers_usage import ReportedUsage, callers_usage
from memory_graph.conversations.calls import (
    has_failed,
    holding_the_turn,
    is_being_answered,
    wait_for_first_request,
)
from memory_graph.conversations.incoming import IncomingMessage, analyse, checked_message
from memory_graph.conversations.references import Found, checked_references
from memory_graph.embedding.passages import Prefetched
from memory_graph.extraction.job import learn_now
from memory_graph.model.calls import CallSetup
from memory_graph.model.checks import TextLimit, invalid
from memory_graph.model.conversations import Message, Place, Turn
from memory_graph.model.errors import ErrorCode, Refusal, no_model
from memory_graph.model.ids import lookup_key
from memory_graph.model.recall_filter import RecordedSearch
from memory_graph.model.vocabulary import Channel, Role, SessionMode, TurnState
from memory_graph.services import Services
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.nodes import require
from memory_graph.store.positions import Position, read_position

_LONGEST_KEY = 32_000


@dataclass(frozen=True)
class TurnRequest:
    session_id: str
    message: str
    idempotency_key: str | None = None
    setup: CallSetup = field(default_factory=CallSetup)
    steps: Sequence[IncomingMessage] = ()
    """Tool steps that the client took before it came to Rastro."""
    references: Sequence[Found] = ()
    channel: Channel = Channel.GRAPHQL
    prefetched: Prefetched | None = None
    """The message's embedding, if it is already under way."""
    after: Place | None = None
    """The turn that it follows, if not the latest. The turns that followed that one so far are replaced."""
    regenerates: Message | IncomingMessage | None = None
    """The same message, as the user first said it."""
    name: str | None = None
    """Who said the message."""


@dataclass(frozen=True)
class Continuation:
    turn_id: str
    steps: Sequence[IncomingMessage]
    setup: CallSetup = field(default_factory=CallSetup)
    references: Sequence[Found] = ()
    usage: ReportedUsage | None = None
    start: int | None = None
    """The steps' place among the turn's messages, if known. Some models use one id for every call."""


async def replacing(services: Services, request: TurnRequest, turn_id: str) -> TurnRequest:
    """Returns the request as one that regenerates or edits a turn of its session."""
    turn = await require(services.database, Turn, turn_id, "replaces")
    if turn.session_id != request.session_id:
        raise invalid("replaces", "This turn is not one of that session's.")
    at = await read_position(services.database, turn_id=turn.id)
    same = IncomingMessage(Role.USER, request.message).says_the_same_as(at.messages[0])
    after = at.session.place_before(turn.index)
    return replace(request, after=after, regenerates=at.messages[0] if same else None)


async def prepare_turn(
    services: Services, request: TurnRequest, state: TurnState = TurnState.PREPARED
) -> TurnResult:
    """Stores the message, and the manifest of a prompt for it. `state` is CALLING if Rastro will send it."""
    incoming = checked_message(
        IncomingMessage(Role.USER, request.message, request.name),
        "message",
        services.settings,
        "message",
        request.channel,
    )
    opening = incoming.in_place_of(request.regenerates) if request.regenerates else incoming
    setup, steps = request.setup, _checked_steps(request.steps, services, request.channel)
    references, key = checked_references(request.references), request.idempotency_key
    if key is not None:
        key = lookup_key(request.session_id, TextLimit(_LONGEST_KEY).check(key, "idempotencyKey"))

    def decide(position: Position, said: Sequence[IncomingMessage]) -> Addition | TurnResult:
        turn = position.turn
        same = turn is not None and _holds(position.messages[: 1 + len(steps)], [incoming, *steps])
        # A deleted session repeats nothing: its first result would be a way to read it.
        if turn and key and turn.key == key and not position.session.deleted_at:
            if not same:
                raise _conflict("idempotencyKey", "This key was used for another message. Give a new key.")
            if not _needs_a_call(services, turn, state):
                return TurnResult.of(turn, position.messages)
        _check_can_call(services, position, state)
        first = TurnState.LEARNING if position.session.mode == SessionMode.TRAINING else state
        # With no key to go by, a failed last turn is retried by sending its message again.
        if turn and same and ((key and turn.key == key) or _is_a_retry(services, request, position)):
            if not any(message.may_repeat_erased for message in position.messages):
                return Addition(turn, (), first, key, setup)
            if key and turn.key == key:
                raise _conflict(
                    "idempotencyKey", "This turn may repeat a memory that has been erased. Give a new key."
                )
        if position.session.ended_at:
            raise _conflict("sessionId", "This session has ended. Start another with `sessionStart`.")
        if position.session.channel.only_records:
            raise _conflict(
                "sessionId", "This session only records searches or calls over MCP. Start another."
            )
        if request.after and turn and turn.state == TurnState.LEARNING and is_being_answered(services, turn):
            raise _conflict(
                "replaces", "The agent is still learning from the latest turn. Wait for its reply."
            )
        return Addition(
            None, said, first, key, setup, references, request.channel, request.after, incoming.text
        )

    read = partial(read_position, services.database, session_id=request.session_id, key=key)
    while True:
        cached = services.positions.take(request.session_id)
        embedding = analyse(services, [opening, *steps], request.prefetched)
        # Only a write can check a cached position, and a branch is taken before the write.
        result = await append(services, read, embedding, decide, None if request.after else cached)
        if result.state != TurnState.LEARNING:
            return result
        if not result.repeated:
            return await asyncio.shield(services.detach(_learn_then_prepare(services, result, state, setup)))
        await wait_for_first_request(services, result)


@using_the_reserve()
async def _learn_then_prepare(
    services: Services, turn: Turn, state: TurnState, setup: CallSetup
) -> TurnResult:
    """Saves what a manager teaches, and then builds the prompt, so that the reply can truly confirm it."""
    async with holding_the_turn(services, turn):
        await learn_now(services, turn)
        read = partial(read_position, services.database, turn_id=turn.id)
        return await append(
            services, read, analyse(services, ()), lambda at, _: Addition(at.turn, (), state, setup=setup)
        )


async def continue_turn(
    services: Services, request: Continuation, state: TurnState = TurnState.PREPARED
) -> TurnResult:
    """Adds tool steps, and a manifest for the next call."""
    steps, references = _checked_steps(request.steps, services), checked_references(request.references)
    if not steps:
        raise invalid("steps", "`steps` is empty. Send the tool calls and their results.")

    def decide(position: Position, said: Sequence[IncomingMessage]) -> Addition | TurnResult:
        turn = position.turn
        assert turn
        held = (
            position.messages if request.start is None else position.messages[request.start :][: len(steps)]
        )
        repeated = _holds(held, steps)
        if repeated and not _needs_a_call(services, turn, state):
            return TurnResult.of(turn, position.messages)
        _check_open(services, turn)
        _check_can_call(services, position, state)
        if any(message.may_repeat_erased for message in position.messages):
            raise _conflict("turnId", "This turn may repeat a memory that has been erased. Start a new turn.")
        if not repeated:
            _check_tool_order(position.messages, steps)
        usage = None if repeated else callers_usage(services, position, said, request.usage)
        return Addition(turn, () if repeated else said, state, None, request.setup, references, usage=usage)

    read = partial(read_position, services.database, turn_id=request.turn_id)
    return await append(services, read, analyse(services, steps), decide)


async def complete_turn(
    services: Services,
    turn_id: str,
    reply: str,
    steps: Sequence[IncomingMessage] = (),
    references: Sequence[Found] = (),
    reported: ReportedUsage | None = None,
) -> TurnResult:
    """Stores the reply, after any tool steps not yet reported. Sending the same again changes nothing."""
    steps = _checked_steps(steps, services)
    references = checked_references(references)
    ending = [
        *steps,
        checked_message(IncomingMessage(Role.ASSISTANT, reply), "reply", services.settings, "reply"),
    ]

    def decide(position: Position, said: Sequence[IncomingMessage]) -> Addition | TurnResult:
        turn = position.turn
        assert turn
        same = _holds(position.messages[-len(ending) :], ending)
        if (
            turn.state == TurnState.COMPLETED
            and same
            and {each.locator for each in references} <= position.locators
        ):
            return TurnResult.of(turn, position.messages)
        _check_open(services, turn)
        if steps and _holds(position.messages, steps):
            said = said[-1:]
        elif steps:
            _check_tool_order(position.messages, steps)
        usage = callers_usage(services, position, said, reported)
        return Addition(turn, said, TurnState.COMPLETED, references=references, usage=usage)

    read = partial(read_position, services.database, turn_id=turn_id)
    return await append(services, read, analyse(services, ending), decide)


async def record_turn(
    services: Services,
    session_id: str,
    said: Sequence[IncomingMessage],
    channel: Channel,
    key: str | None = None,
    search: RecordedSearch | None = None,
) -> TurnResult:
    """Stores a turn that is already over, once for each `key`. Only a search or a recall over MCP has a manifest."""

    def decide(position: Position, analysed: Sequence[IncomingMessage]) -> Addition | TurnResult:
        if key and position.turn and position.turn.key == key:
            return TurnResult.of(position.turn, position.messages)
        _check_can_call(services, position, TurnState.COMPLETED)
        return Addition(None, analysed, TurnState.COMPLETED, key, CallSetup(search=search), channel=channel)

    read = partial(read_position, services.database, session_id=session_id, key=key)
    return await append(services, read, analyse(services, said), decide)


def _is_a_retry(services: Services, request: TurnRequest, position: Position) -> bool:
    """Whether a request with the last turn's message takes that turn up again, as it failed in the same place."""
    turn = position.turn
    if not turn or turn.replaced_at or not has_failed(services, turn):
        return False
    as_it_stands = len(position.messages) == 1 + len(request.steps)
    if request.after:
        return as_it_stands and request.after == position.session.place_before(turn.index)
    # OpenAI's clients send all of a turn's steps, so one that sends fewer has gone on to a new turn.
    return as_it_stands or request.channel != Channel.OPENAI


def _needs_a_call(services: Services, turn: Turn, wanted: TurnState) -> bool:
    """Whether a repeated request has work to do, or just gets the first one's result."""
    return has_failed(services, turn) or (turn.state, wanted) == (TurnState.PREPARED, TurnState.CALLING)


def _check_can_call(services: Services, position: Position, state: TurnState) -> None:
    if position.session.deleted_at:
        raise _conflict("sessionId", "This session was deleted. Start another with `sessionStart`.")
    if state == TurnState.CALLING and not services.chat_model(position.agent):
        raise no_model()


def _check_open(services: Services, turn: Turn) -> None:
    if turn.state == TurnState.COMPLETED:
        raise _conflict("turnId", "This turn already has another reply, which is kept. Start a new turn.")
    if is_being_answered(services, turn):
        raise _conflict("turnId", "Rastro is calling the model for this turn. Wait for its reply.")


def _holds(messages: Sequence[Message], said: Sequence[IncomingMessage]) -> bool:
    """Whether these very steps are already stored, one after another."""
    starts = range(len(messages) - len(said) + 1)
    return any(all(map(IncomingMessage.says_the_same_as, said, messages[start:])) for start in starts)


def _checked_steps(
    steps: Sequence[IncomingMessage], services: Services, channel: Channel = Channel.GRAPHQL
) -> list[IncomingMessage]:
    """Returns the steps, checked. In OpenAI's API one may also be the start of a reply, for the model to go on from."""
    for i, step in enumerate(steps):
        only_speaks = step.role == Role.ASSISTANT and not step.tool_calls
        if step.role == Role.USER or (only_speaks and channel != Channel.OPENAI):
            raise invalid(f"steps.{i}", "A step is an ASSISTANT message with `toolCalls`, or a TOOL result.")
    return [
        checked_message(step, f"steps.{i}", services.settings, channel=channel)
        for i, step in enumerate(steps)
    ]


def _check_tool_order(stored: Sequence[Message], steps: Sequence[IncomingMessage]) -> None:
    """Refuses steps unless each call is followed by exactly one result, as providers would."""
    waiting = [call.id for call in stored[-1].tool_calls]
    for i, step in enumerate(steps):
        if step.role == Role.ASSISTANT and not waiting:
            waiting = [call.id for call in step.tool_calls]
        elif step.tool_call_id in waiting:
            waiting.remove(step.tool_call_id)
        elif step.role == Role.TOOL:
            raise invalid(f"steps.{i}.toolCallId", "`toolCallId` names no tool call that awaits a result.")
        else:
            break
    if waiting:
        raise invalid("steps", f"The tool call {waiting[0]!r} has no result. Add a TOOL step for it.")


def _conflict(at_fault: str, message: str) -> Refusal:
    return Refusal(ErrorCode.CONFLICT, message, at_fault)
