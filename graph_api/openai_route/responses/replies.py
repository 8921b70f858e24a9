"""A turn's reply as a response: whole, or as a stream of events."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import count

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
from graph_api.openai_route.responses import ids
from graph_api.openai_route.responses.ids import ItemId
from graph_api.openai_route.responses.output_items import OutputItems
from graph_api.openai_route.responses.requests import ResponseRequest
from memory_graph.conversations.past_replies import ReplyAddress
from memory_graph.model.calls import Completion
from memory_graph.model.conversations import Turn

_INCOMPLETE = {"length": "max_output_tokens", "content_filter": "content_filter"}
"""Why a response is incomplete, by the model's finish reason."""
_ERROR_CODES = {400: "invalid_prompt", 429: "rate_limit_exceeded"}
_ECHOED: Json = {
    "temperature": None,
    "top_p": None,
    "parallel_tool_calls": True,
    "metadata": {},
    "user": None,
}
"""The request's options that a response repeats, with their defaults."""


@dataclass(frozen=True)
class ResponseReply:
    request: ResponseRequest
    model: str
    place: int
    """Where the reply will stand among its turn's messages."""
    now: Callable[[], datetime]

    async def whole(self, answering: Answering) -> Response:
        """Answers with the response that a stream would have ended with."""
        answer = await Answer.whole(answering)
        output = OutputItems(ReplyAddress(answer.turn.id, self.place))
        ending = self._ending(answer)
        list(output.add(answer.as_one_delta))
        list(output.finish(ending["status"], answer.reply.tool_calls))
        return json_reply(answer.turn, self._response(answer.turn, output) | ending)

    async def streamed(self, answering: Answering) -> Response:
        stream, numbers = await StreamedAnswer.begin(answering), count()
        return event_stream(
            stream.turn, (_encoded(each, next(numbers)) async for each in self._events(stream))
        )

    async def _events(self, stream: StreamedAnswer) -> AsyncIterator[Json]:
        output = OutputItems(ReplyAddress(stream.turn.id, self.place))
        response = self._response(stream.turn, output)
        yield {"type": "created", "response": response}
        yield {"type": "in_progress", "response": response}
        async for delta in stream.deltas:
            for event in output.add(delta):
                yield event
        if error := stream.ending.exception():
            failure = Failure.of(error)
            # OpenAI's types have the error's fields in the event, and its clients look for them under `error`.
            yield failure.body["error"] | failure.body | {"type": "error"}
            cause = {"code": _ERROR_CODES.get(failure.status, "server_error"), "message": failure.message}
            yield {"type": "failed", "response": response | {"status": "failed", "error": cause}}
            return
        answer = Answer(*stream.ending.result())
        ending = self._ending(answer)
        for event in output.finish(ending["status"], answer.reply.tool_calls):
            yield event
        yield {"type": ending["status"], "response": response | ending}

    def _response(self, turn: Turn, output: OutputItems) -> Json:
        """Returns the response as it is while in progress. Its `output` grows with the items."""
        request, others = self.request, self.request.model_extra or {}
        return {
            "id": str(ItemId(ids.RESPONSE, ReplyAddress(turn.id, self.place))),
            "object": "response",
            "created_at": int(turn.at.timestamp()),
            "status": "in_progress",
            "model": self.model,
            "output": output.items,
            "error": None,
            "incomplete_details": None,
            "usage": None,
            "tool_choice": request.tool_choice or "auto",
            **request.model_dump(
                include={
                    "instructions",
                    "previous_response_id",
                    "tools",
                    "text",
                    "reasoning",
                    "max_output_tokens",
                }
            ),
            **{name: others.get(name, default) for name, default in _ECHOED.items()},
            "rastro": ids_of(turn),
        }

    def _ending(self, answer: Answer) -> Json:
        usage = _usage(answer.completion)
        if reason := _INCOMPLETE.get(answer.finish_reason):
            return {"status": "incomplete", "incomplete_details": {"reason": reason}, "usage": usage}
        return {"status": "completed", "completed_at": int(self.now().timestamp()), "usage": usage}


def _encoded(event: Json, number: int) -> bytes:
    kind = "error" if event["type"] == "error" else f"response.{event['type']}"
    return b"event: %b\ndata: %b\n\n" % (
        kind.encode(),
        encode(event | {"type": kind, "sequence_number": number}),
    )


def _usage(used: Completion) -> Json:
    return {
        "input_tokens": used.prompt_tokens,
        "input_tokens_details": {
            "cached_tokens": used.cached_tokens,
            "cache_write_tokens": used.cache_write_tokens,
        },
        "output_tokens": used.reply_tokens,
        "output_tokens_details": {"reasoning_tokens": used.reasoning_tokens},
        "total_tokens": used.tokens,
    }
