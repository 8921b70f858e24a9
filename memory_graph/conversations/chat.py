"""A turn in which Rastro calls the model itself."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from memory_graph.conversations.appending import Addition, TurnResult, append
from memory_graph.conversations.calls import holding_the_turn, wait_for_first_request
from memory_graph.conversations.incoming import IncomingMessage, analyse, filtered
from memory_graph.conversations.turns import Continuation, TurnRequest, continue_turn, prepare_turn
from memory_graph.model.conversations import Turn
from memory_graph.model.errors import ErrorCode, ModelError, Refusal
from memory_graph.model.manifest import Manifest, assemble, tools_of
from memory_graph.model.vocabulary import Role, TurnState
from memory_graph.services import Services
from memory_graph.store.positions import Position, read_position

OnText = Callable[[str], None] | None


@dataclass(frozen=True)
class Call:
    """How a caller wants the model called, and what they want to hear while it answers."""

    on_text: OnText = None
    on_start: Callable[[Turn], None] = lambda turn: None
    options: Mapping[str, Any] = field(default_factory=dict)
    """In OpenAI's terms, such as `temperature`."""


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
                return await _call_model(services, prepared, prepared.manifest, call)
            if prepared.state != TurnState.CALLING:
                return prepared
            await wait_for_first_request(services, prepared)

    # A caller who hangs up must not leave the turn half done.
    return await asyncio.shield(services.detach(answer()))


async def _call_model(services: Services, turn: Turn, manifest: Manifest, call: Call) -> TurnResult:
    model, detail, contents = manifest.model, manifest.detail, manifest.contents
    assert model
    assert contents
    async with holding_the_turn(services, turn):
        prompt, tools = assemble(detail, contents), tools_of(detail, contents)
        call.on_start(turn)
        traced = services.spans.calling(manifest, services.now) if services.spans else nullcontext(None)
        with services.metrics.stage("model"), traced as report:
            completion = await services.models.complete(
                model, prompt, tools=tools, on_text=call.on_text, **call.options
            )
            if report:
                report(completion)
        services.metrics.tokens.labels("chat").inc(completion.tokens)
        if not completion.text.strip() and not completion.tool_calls:
            raise ModelError(f"The model {model} gave an empty reply.")
        reply = IncomingMessage(Role.ASSISTANT, completion.text, tool_calls=completion.tool_calls)
        return (await _store_reply(services, turn, reply)).model_copy(update={"completion": completion})


async def _store_reply(services: Services, called: Turn, reply: IncomingMessage) -> TurnResult:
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
        return Addition(turn, said, TurnState.AWAITING_TOOLS if reply.tool_calls else TurnState.COMPLETED)

    return await append(
        services, partial(read_position, services.database, turn_id=called.id), embedded(), decide
    )
