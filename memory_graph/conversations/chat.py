"""A turn in which Rastro calls the model itself."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

from memory_graph.conversations.appending import Addition, TurnResult, append
from memory_graph.conversations.calls import holding_the_turn, wait_for_first_request
from memory_graph.conversations.incoming import IncomingMessage, analyse, filtered
from memory_graph.conversations.openai_format import as_reasoning
from memory_graph.conversations.turns import Continuation, TurnRequest, continue_turn, prepare_turn
from memory_graph.metering import new_usage, record_usage, tokens_of
from memory_graph.model.assembly import assemble, options_of, tools_of
from memory_graph.model.calls import Completion, OnDelta
from memory_graph.model.conversations import Turn
from memory_graph.model.errors import AttachmentRefused, ErrorCode, ModelError, Refusal
from memory_graph.model.manifest import Manifest
from memory_graph.model.usage import Usage
from memory_graph.model.vocabulary import Channel, Role, TurnState, UsagePurpose
from memory_graph.services import Services
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.positions import Position, read_position


@dataclass(frozen=True)
class Call:
    """What a caller wants to hear while the model answers."""

    on_delta: OnDelta | None = None
    on_start: Callable[[Turn], None] = lambda turn: None


_PLAIN = Call()


async def chat(services: Services, request: TurnRequest, call: Call = _PLAIN) -> TurnResult:
    return await _answer(services, partial(prepare_turn, services, request, TurnState.CALLING), call)


async def continue_chat(services: Services, request: Continuation, call: Call = _PLAIN) -> TurnResult:
    """Gives the model the results of the tools that it called."""
    return await _answer(services, partial(continue_turn, services, request, TurnState.CALLING), call)


async def _answer(services: Services, prepare: Callable[[], Awaitable[TurnResult]], call: Call) -> TurnResult:
    async def answer() -> TurnResult:
        while True:
            prepared = await prepare()
            if prepared.manifest:
                try:
                    return await _call_model(services, prepared, prepared.manifest, call)
                except Refusal as refusal:
                    if not isinstance(refusal.__cause__, AttachmentRefused):
                        raise
            elif prepared.state != TurnState.CALLING:
                return prepared
            else:
                await wait_for_first_request(services, prepared)

    # A caller who hangs up must not leave the turn half done.
    return await asyncio.shield(services.detach(answer()))


@using_the_reserve()
async def _call_model(services: Services, turn: Turn, manifest: Manifest, call: Call) -> TurnResult:
    model, detail, contents = manifest.model, manifest.detail, manifest.contents
    assert model
    assert contents
    async with holding_the_turn(services, turn):
        prompt = assemble(detail, contents, attached=manifest.attached)
        options = options_of(detail, contents) | {"tools": tools_of(detail, contents)}
        call.on_start(turn)
        traced = services.spans.calling(manifest, services.now) if services.spans else nullcontext(None)
        with services.metrics.stage("model"), traced as report:
            completion = await services.models.complete(model, prompt, options, on_delta=call.on_delta)
            if report:
                report(completion)
        services.metrics.tokens.labels("chat").inc(completion.tokens)
        tokens = tokens_of(completion, manifest.token_count)
        usage = new_usage(services, UsagePurpose.CHAT, turn, turn.id, model, tokens)
        try:
            stored = await _store_reply(services, turn, _reply_in(completion, model, turn.channel), usage)
        except (ModelError, Refusal):
            await record_usage(services, usage)  # A reply that is dropped was paid for all the same.
            raise
        return stored.model_copy(update={"completion": completion})


def _reply_in(completion: Completion, model: str, channel: Channel) -> IncomingMessage:
    # OpenAI's clients would retry an error, and a model may have nothing to add to a tool's result.
    if not completion.is_an_answer and channel != Channel.OPENAI:
        raise ModelError(f"The model {model} gave an empty reply.")
    return IncomingMessage(
        Role.ASSISTANT,
        completion.text or completion.refusal or "",
        tool_calls=completion.tool_calls,
        reasoning=as_reasoning(completion.reasoning),
    )


async def _store_reply(services: Services, called: Turn, reply: IncomingMessage, usage: Usage) -> TurnResult:
    async def embedded() -> Sequence[IncomingMessage]:
        try:
            return await analyse(services, [reply])
        except Refusal:  # The reply must not be lost, and the turn's extraction will embed it.
            return filtered([reply])

    def decide(position: Position, said: Sequence[IncomingMessage]) -> Addition:
        turn = position.turn
        if not turn or (turn.state, turn.call_count) != (TurnState.CALLING, called.call_count):
            why = (turn and turn.error) or "Another request took this turn over. Read the turn."
            raise Refusal(ErrorCode.CONFLICT, why, "turnId")
        state = TurnState.AWAITING_TOOLS if reply.tool_calls else TurnState.COMPLETED
        return Addition(turn, said, state, usage=usage)

    return await append(
        services, partial(read_position, services.database, turn_id=called.id), embedded(), decide
    )
