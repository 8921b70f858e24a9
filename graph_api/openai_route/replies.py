"""A turn's reply as a chat completion: whole, or as a stream of chunks."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from starlette.responses import Response

from graph_api.json_bodies import encode
from graph_api.openai_route.answering import (
    Answer,
    Answering,
    Json,
    StreamedAnswer,
    event_stream,
    ids_of,
    json_reply,
)
from graph_api.openai_route.errors import Failure
from graph_api.openai_route.legacy_functions import with_function_call
from memory_graph.model.calls import Completion
from memory_graph.model.conversations import Turn


@dataclass(frozen=True)
class CompletionReply:
    model: str
    wants_usage: bool
    legacy_functions: bool

    async def whole(self, answering: Answering) -> Response:
        answer = await Answer.whole(answering)
        choice = self._choice("message", answer.message, answer.finish_reason)
        return json_reply(
            answer.turn, self._envelope(answer.turn, "chat.completion", [choice], _usage(answer.completion))
        )

    async def streamed(self, answering: Answering) -> Response:
        stream = await StreamedAnswer.begin(answering)
        return event_stream(stream.turn, self._events(stream))

    async def _events(self, stream: StreamedAnswer) -> AsyncIterator[bytes]:
        def chunk(delta: Json | None, finish_reason: str | None = None, usage: Json | None = None) -> bytes:
            choices = [] if delta is None else [self._choice("delta", delta, finish_reason)]
            return _event(encode(self._envelope(stream.turn, "chat.completion.chunk", choices, usage)))

        yield chunk({"role": "assistant", "content": ""})
        async for delta in stream.deltas:
            yield chunk(delta)
        if error := stream.ending.exception():
            yield _event(encode(Failure.of(error).body))
            return
        answer = Answer(*stream.ending.result())
        yield chunk({}, answer.finish_reason)
        if self.wants_usage:
            yield chunk(None, usage=_usage(answer.completion))
        yield _event(b"[DONE]")

    def _choice(self, name: str, message: Json, finish_reason: str | None) -> Json:
        if self.legacy_functions:
            message = with_function_call(message)
            finish_reason = "function_call" if finish_reason == "tool_calls" else finish_reason
        return {"index": 0, name: message, "logprobs": None, "finish_reason": finish_reason}

    def _envelope(self, turn: Turn, kind: str, choices: list[Json], usage: Json | None) -> Json:
        """Returns a completion or a chunk. Each call has its own id, since clients keep one message for each."""
        return {
            "id": f"chatcmpl-{turn.id}-{turn.call_count}",
            "object": kind,
            "created": int(turn.at.timestamp()),
            "model": self.model,
            "choices": choices,
            "usage": usage,
            "rastro": ids_of(turn),
        }


def _event(data: bytes) -> bytes:
    return b"data: " + data + b"\n\n"


def _usage(used: Completion) -> Json:
    """Returns the provider's own figures, memory included."""
    return {
        "prompt_tokens": used.prompt_tokens,
        "completion_tokens": used.reply_tokens,
        "total_tokens": used.tokens,
        "prompt_tokens_details": {"cached_tokens": used.cached_tokens},
        "completion_tokens_details": {"reasoning_tokens": used.reasoning_tokens},
    }
