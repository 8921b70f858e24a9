"""What both of OpenAI's APIs need to pass on a turn's reply: its pieces, its ending and its headers."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response, StreamingResponse

from graph_api.json_bodies import encode
from graph_api.openai_route.errors import TURN_HEADER
from memory_graph.conversations.appending import TurnResult
from memory_graph.conversations.chat import Call
from memory_graph.model.calls import Completion
from memory_graph.model.conversations import Message, Turn

Json = dict[str, Any]
Answering = Callable[[Call], Awaitable[tuple[TurnResult, Message]]]


@dataclass(frozen=True)
class Answer:
    turn: TurnResult
    reply: Message

    @classmethod
    async def whole(cls, answering: Answering) -> "Answer":
        return cls(*await answering(Call()))

    @property
    def completion(self) -> Completion:
        """What the model gave. A repeated request gets the stored reply, and used no tokens."""
        return self.turn.completion or Completion(self.reply.text)

    @property
    def message(self) -> Json:
        given = self.completion
        content = given.text or (None if self.reply.tool_calls_json or given.refusal else "")
        cited = {"annotations": given.annotations} if given.annotations else {}
        return self.reply.as_sent() | {
            "content": content,
            "refusal": given.refusal,
            **given.reasoning,
            **cited,
        }

    @property
    def as_one_delta(self) -> Json:
        delta = self.message
        del delta["role"]
        if calls := delta.get("tool_calls"):
            delta["tool_calls"] = [{"index": index, **call} for index, call in enumerate(calls)]
        return delta

    @property
    def finish_reason(self) -> str:
        given = self.completion.finish_reason
        return "tool_calls" if self.reply.tool_calls_json and given != "length" else given


@dataclass(frozen=True)
class StreamedAnswer:
    turn: Turn
    deltas: AsyncIterator[Json]
    """In the shape of a chat completion's. They stop when the call ends or fails."""
    ending: asyncio.Future[tuple[TurnResult, Message]]

    @classmethod
    async def begin(cls, answering: Answering) -> "StreamedAnswer":
        """Waits until the model has begun, so that a failure before then has its HTTP status."""
        pieces: asyncio.Queue[Json | None] = asyncio.Queue()
        started: list[Turn] = []
        running = asyncio.ensure_future(answering(Call(pieces.put_nowait, started.append)))
        running.add_done_callback(lambda _: pieces.put_nowait(None))
        # If the client has hung up, the turn records its own failure.
        running.add_done_callback(lambda done: done.cancelled() or done.exception())

        async def deltas(piece: Json | None) -> AsyncIterator[Json]:
            while piece:
                yield piece
                piece = await pieces.get()

        if first := await pieces.get():
            return cls(started[-1], deltas(first), running)
        pieces.put_nowait(None)
        answer = Answer(*await running)
        return cls(answer.turn, deltas(answer.as_one_delta), running)


def ids_of(turn: Turn) -> Json:
    """Returns a reply's `rastro` field."""
    return {"turn_id": turn.id, "session_id": turn.session_id}


def json_reply(turn: Turn, body: Json) -> Response:
    return Response(encode(body), 200, _headers(turn), "application/json")


def event_stream(turn: Turn, events: AsyncIterator[bytes]) -> Response:
    return StreamingResponse(events, 200, _headers(turn) | {"X-Accel-Buffering": "no"}, "text/event-stream")


def _headers(turn: Turn) -> dict[str, str]:
    return {TURN_HEADER: turn.id, "X-Rastro-Session-Id": turn.session_id, "Cache-Control": "no-store"}
