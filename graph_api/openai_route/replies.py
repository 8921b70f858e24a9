"""A turn's reply in OpenAI's shape: whole, or as a stream of chunks."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response, StreamingResponse

from graph_api.json_bodies import encode
from graph_api.openai_route.errors import TURN_HEADER, Failure
from graph_api.openai_route.requests import CompletionRequest
from memory_graph.conversations.appending import TurnResult
from memory_graph.conversations.chat import Call
from memory_graph.model.calls import Completion
from memory_graph.model.conversations import Message, Turn

Json = dict[str, Any]
Answering = Callable[[Call], Awaitable[tuple[TurnResult, Message]]]


@dataclass(frozen=True)
class _Envelope:
    turn: Turn
    model: str

    @property
    def headers(self) -> dict[str, str]:
        return {
            TURN_HEADER: self.turn.id,
            "X-Rastro-Session-Id": self.turn.session_id,
            "Cache-Control": "no-store",
        }

    def around(self, kind: str, choice: Json | None, usage: Json | None = None) -> bytes:
        """Encodes a completion or a chunk. Each call has its own id, since clients keep one message for each."""
        turn = self.turn
        return encode(
            {
                "id": f"chatcmpl-{turn.id}-{turn.call_count}",
                "object": kind,
                "created": int(turn.at.timestamp()),
                "model": self.model,
                "choices": [{"index": 0, "logprobs": None, **choice}] if choice else [],
                "usage": usage,
                "rastro": {"turn_id": turn.id, "session_id": turn.session_id},
            }
        )

    def chunk(self, delta: Json | None, finish_reason: str | None = None, usage: Json | None = None) -> bytes:
        choice = None if delta is None else {"delta": delta, "finish_reason": finish_reason}
        return _event(self.around("chat.completion.chunk", choice, usage))


async def whole(request: CompletionRequest, model: str, answering: Answering) -> Response:
    turn, reply = await answering(Call())
    choice = {"message": _message(turn, reply), "finish_reason": _finish_reason(turn, reply)}
    envelope = _Envelope(turn, model)
    body = envelope.around("chat.completion", choice, _usage(turn))
    return Response(body, 200, envelope.headers, "application/json")


async def streamed(request: CompletionRequest, model: str, answering: Answering) -> Response:
    """Answers with server-sent events.

    Nothing is sent until the model has begun, so that a failure before then has its HTTP status.
    """
    pieces: asyncio.Queue[Json | None] = asyncio.Queue()
    started: list[Turn] = []
    running = asyncio.ensure_future(answering(Call(pieces.put_nowait, started.append)))
    running.add_done_callback(lambda _: pieces.put_nowait(None))
    # If the client has hung up, the turn records its own failure.
    running.add_done_callback(lambda done: done.cancelled() or done.exception())
    first = await pieces.get()
    envelope = _Envelope(started[-1] if first else (await running)[0], model)

    async def events() -> AsyncIterator[bytes]:
        yield envelope.chunk({"role": "assistant", "content": ""})
        piece = first
        while piece:
            yield envelope.chunk(piece)
            piece = await pieces.get()
        if error := running.exception():
            yield _event(encode(Failure.of(error).body))
            return
        turn, reply = running.result()
        if not first:  # A repeated request gets the reply that the first one did.
            calls = [
                {"index": index, **call} for index, call in enumerate(reply.as_sent().get("tool_calls", ()))
            ]
            yield envelope.chunk({"content": reply.text, "tool_calls": calls or None})
        yield envelope.chunk({}, _finish_reason(turn, reply))
        if request.wants_usage:
            yield envelope.chunk(None, usage=_usage(turn))
        yield _event(b"[DONE]")

    return StreamingResponse(
        events(), 200, envelope.headers | {"X-Accel-Buffering": "no"}, "text/event-stream"
    )


def _message(turn: TurnResult, reply: Message) -> Json:
    """Returns the reply as the model gave it or, to a repeated request, as it was stored."""
    given = turn.completion or Completion(reply.text)
    content = given.text or (None if reply.tool_calls_json or given.refusal else "")
    return reply.as_sent() | {"content": content, "refusal": given.refusal, **given.reasoning}


def _event(data: bytes) -> bytes:
    return b"data: " + data + b"\n\n"


def _finish_reason(turn: TurnResult, reply: Message) -> str:
    given = turn.completion.finish_reason if turn.completion else "stop"
    return "tool_calls" if reply.tool_calls_json and given != "length" else given


def _usage(turn: TurnResult) -> Json:
    """Returns the tokens as the provider counted them, memory included. A repeated request used none."""
    used = turn.completion or Completion("")
    return {
        "prompt_tokens": used.prompt_tokens,
        "completion_tokens": used.reply_tokens,
        "total_tokens": used.tokens,
        "prompt_tokens_details": {"cached_tokens": used.cached_tokens},
        "completion_tokens_details": {"reasoning_tokens": used.reasoning_tokens},
    }
