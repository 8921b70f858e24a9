import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import strawberry

from graph_api.context import Info
from graph_api.schema.common import or_none
from graph_api.schema.payloads import Outcome, TurnPayload, mutation, outcome_of
from graph_api.schema.turn_inputs import TurnCompleteInput, TurnContinueInput, TurnInput
from graph_api.schema.turns import ChatEvent, Turn
from graph_api.schema.usage import reported
from memory_graph.access.conversation_rules import check_may_offer_tools
from memory_graph.conversations import branching, chat, ratings, turns
from memory_graph.conversations.references import Found
from memory_graph.memories.watching import watch_writes
from memory_graph.model import conversations as records
from memory_graph.model.calls import OnDelta
from memory_graph.model.vocabulary import Rating


@strawberry.type
class TurnQueries:
    @strawberry.field(graphql_type=Turn | None, description="A turn. Null if the id is unknown.")
    async def turn(self, info: Info, id: strawberry.ID) -> records.Turn | None:
        return await info.context.loaders.find(records.Turn, id)


@strawberry.type
class TurnMutations:
    @mutation(TurnPayload, "Runs a turn: Rastro builds the prompt and calls the model.")
    async def chat(self, info: Info, input: TurnInput) -> records.Turn:
        return await _chat(info, input, None)

    @mutation(TurnPayload, "Gives the model the results of the tools that it called in `chat`.")
    async def chat_continue(self, info: Info, input: TurnContinueInput) -> records.Turn:
        return await chat.continue_chat(info.context.services, input.request(info.context))

    @mutation(TurnPayload, "Stores a message and builds its prompt, for you to send to any model.")
    async def turn_prepare(self, info: Info, input: TurnInput) -> records.Turn:
        return await turns.prepare_turn(info.context.services, await input.request(info.context))

    @mutation(TurnPayload, "Stores tool steps and builds the prompt for your next call to the model.")
    async def turn_continue(self, info: Info, input: TurnContinueInput) -> records.Turn:
        return await turns.continue_turn(info.context.services, input.request(info.context))

    @mutation(TurnPayload, "Stores the reply. The same again changes nothing; a different one is a CONFLICT.")
    async def turn_complete(self, info: Info, input: TurnCompleteInput) -> records.Turn:
        steps = [step.incoming() for step in input.steps or ()]
        found = [Found(each.name, each.kind, each.locator) for each in input.references or ()]
        usage = reported(input.usage)
        return await turns.complete_turn(
            info.context.services, input.turn_id, input.reply, steps, found, usage
        )

    @mutation(
        TurnPayload,
        "Goes back to a replaced turn's branch, with its memories, and replaces the one in force.",
    )
    async def turn_restore(self, info: Info, id: strawberry.ID) -> records.Turn:
        return await branching.restore_turn(info.context.services, id)

    @mutation(
        TurnPayload,
        "Rates a reply, in place of any earlier rating and comment. With no rating, removes them.",
    )
    async def turn_rate(
        self,
        info: Info,
        id: strawberry.ID,
        rating: Rating | None = strawberry.UNSET,
        comment: str | None = strawberry.UNSET,
    ) -> records.Turn:
        return await ratings.rate_turn(info.context.services, id, or_none(rating), or_none(comment))


@dataclass(frozen=True)
class _Event(Outcome):
    delta: str | None = None


@strawberry.type
class TurnSubscriptions:
    @strawberry.subscription(
        graphql_type=ChatEvent, description="`chat`, streamed. The turn is completed even if you disconnect."
    )
    async def chat(self, info: Info, input: TurnInput) -> AsyncGenerator[_Event, None]:
        async for event in _stream(info, lambda on_delta: _chat(info, input, on_delta)):
            yield event

    @strawberry.subscription(
        description="A growing number, at once and then whenever a user's turns may have changed. An agent's id "
        "stands for its sessions that have no user."
    )
    async def turns_changed(self, info: Info, id: strawberry.ID) -> AsyncGenerator[int, None]:
        async for counter in watch_writes(info.context.services.database, id):
            yield counter

    @strawberry.subscription(graphql_type=ChatEvent, description="`chatContinue`, streamed.")
    async def chat_continue(self, info: Info, input: TurnContinueInput) -> AsyncGenerator[_Event, None]:
        services = info.context.services
        async for event in _stream(
            info,
            lambda on_delta: chat.continue_chat(services, input.request(info.context), chat.Call(on_delta)),
        ):
            yield event


async def _chat(info: Info, input: TurnInput, on_delta: OnDelta | None) -> records.Turn:
    check_may_offer_tools(info.context.key, input.tools)
    return await chat.chat(info.context.services, await input.request(info.context), chat.Call(on_delta))


async def _stream(info: Info, run: Callable[[OnDelta], Awaitable[object]]) -> AsyncGenerator[_Event, None]:
    pieces: asyncio.Queue[str | None] = asyncio.Queue()

    def pass_on_text(delta: dict[str, Any]) -> None:
        if text := delta.get("content") or delta.get("refusal"):
            pieces.put_nowait(text)

    running = asyncio.create_task(outcome_of(run(pass_on_text), info.context.key))
    running.add_done_callback(lambda _: pieces.put_nowait(None))
    while piece := await pieces.get():
        yield _Event(None, delta=piece)
    outcome = await running
    yield _Event(outcome.subject, outcome.user_errors)
