"""Turns as OpenTelemetry spans, in OpenInference's conventions.

A turn's requests may go to different servers, so its trace id and its root span's id are made from its own id.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import SpanContext, Status, StatusCode, TraceFlags
from opentelemetry.util.re import parse_env_headers

from memory_graph.model.assembly import assemble
from memory_graph.model.base import micros
from memory_graph.model.calls import Completion
from memory_graph.model.conversations import Message, Turn
from memory_graph.model.errors import ModelError
from memory_graph.model.injections import injections_of
from memory_graph.model.manifest import Manifest
from memory_graph.model.vocabulary import Role, TurnState
from memory_graph.safety.findings import Finding
from memory_graph.safety.policy import Policy, redacted
from memory_graph.store.positions import Position

_TIMEOUT_SECONDS = 5


class Spans:
    """Sends spans in batches, from a thread of its own. A collector that is down loses them, and slows no turn."""

    def __init__(self, endpoint: str, headers: str) -> None:
        given = dict(parse_env_headers(headers, liberal=True)) if headers else None
        self._processor = BatchSpanProcessor(
            OTLPSpanExporter(endpoint, headers=given, timeout=_TIMEOUT_SECONDS)
        )
        self._resource = Resource.create({"service.name": "rastro", "openinference.project.name": "rastro"})

    def close(self) -> None:
        self._processor.shutdown()

    def report(
        self,
        position: Position,
        turn: Turn,
        messages: Sequence[Message],
        manifest: Manifest | None,
        now: datetime,
    ) -> None:
        """Sends spans for what a request has just committed: a manifest, the end of the turn, or both."""
        first, last = messages[0], messages[-1]
        about = {
            "session": {"id": turn.session_id},
            "user": {"id": position.user and position.user.external_id},
            "input": {"value": _shown(first)},
        }
        if manifest:
            retrieval = {"retrieval": {"documents": _documents(manifest)}}
            self._send("memory", "RETRIEVER", turn.id, manifest.id, manifest.at, now, about | retrieval)
        if turn.state == TurnState.COMPLETED:
            details = {"turn_id": turn.id, "agent_id": turn.agent_id, "channel": turn.channel}
            output = {"value": _shown(last) if last.role == Role.ASSISTANT else None}
            result = {"output": output, "metadata": json.dumps(details)}
            self._send("turn", "CHAIN", turn.id, turn.id, turn.at, now, about | result)

    @contextmanager
    def calling(
        self, manifest: Manifest, now: Callable[[], datetime]
    ) -> Iterator[Callable[[Completion], None]]:
        """Sends a span for the block, which calls the model and passes on what it gave."""
        contents = {
            id: each.model_copy(update={"text": _shown(each)}) if isinstance(each, Message) else each
            for id, each in (manifest.contents or {}).items()
        }
        sent = [{"message": _as_message(each)} for each in assemble(manifest.detail, contents)]
        llm: dict[str, Any] = {"model_name": manifest.model, "input_messages": sent}

        def note(given: Completion) -> None:
            calls = [
                {"id": c.id, "function": {"name": c.name, "arguments": c.arguments}} for c in given.tool_calls
            ]
            reply = {"role": "assistant", "content": Policy().redact(given.text), "tool_calls": calls}
            llm["output_messages"] = [{"message": _as_message(reply)}]
            llm["token_count"] = {
                "prompt": given.prompt_tokens,
                "completion": given.reply_tokens,
                "total": given.tokens,
            }

        started, fault = now(), None
        try:
            yield note
        except ModelError as error:
            fault = str(error)
            raise
        finally:
            self._send(
                "model", "LLM", manifest.turn_id, f"{manifest.id}:call", started, now(), {"llm": llm}, fault
            )

    def _send(
        self,
        name: str,
        kind: str,
        turn_id: str,
        own_id: str,
        start: datetime,
        end: datetime,
        attributes: Mapping[str, Any],
        fault: str | None = None,
    ) -> None:
        self._processor.on_end(
            ReadableSpan(
                name,
                _context(turn_id, own_id),
                parent=None if own_id == turn_id else _context(turn_id, turn_id),
                resource=self._resource,
                attributes={"openinference.span.kind": kind, **dict(_flattened(attributes))},
                status=Status(StatusCode.ERROR, fault) if fault else Status(StatusCode.OK),
                start_time=micros(start) * 1000,
                end_time=micros(end) * 1000,
                instrumentation_scope=InstrumentationScope("rastro"),
            )
        )


def _context(turn_id: str, own_id: str) -> SpanContext:
    def number(text: str, size: int) -> int:
        return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=size).digest())

    return SpanContext(number(turn_id, 16), number(own_id, 8), False, TraceFlags(TraceFlags.SAMPLED))


def _shown(message: Message) -> str:
    secrets = [Finding(start, end, "secret") for start, end in message.secret_spans]
    return redacted(message.text, secrets, 0, len(message.text))


def _documents(manifest: Manifest) -> list[dict[str, Any]]:
    return [
        {
            "document": {
                "id": each.item_id,
                "content": each.text,
                "score": each.score,
                "metadata": json.dumps({"layer": each.layer, "rank": each.rank, "revision": each.revision}),
            }
        }
        for each in injections_of(manifest, manifest.contents or {})
    ]


def _as_message(message: Mapping[str, Any]) -> dict[str, Any]:
    calls = ({"id": call["id"], "function": call["function"]} for call in message.get("tool_calls", ()))
    return {**message, "tool_calls": [{"tool_call": call} for call in calls]}


def _flattened(value: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yields nested values under dotted names, as OpenInference wants, since a span's attributes cannot nest."""
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flattened(inner, f"{prefix}{name}.")
    elif value is not None:
        yield prefix.removesuffix("."), value
