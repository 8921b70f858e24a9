"""Builds a response's output items from a reply's deltas, with the events that tell a client of each step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from graph_api.openai_route.answering import Json
from graph_api.openai_route.responses import ids
from graph_api.openai_route.responses.ids import ItemId
from memory_graph.conversations.past_replies import ReplyAddress
from memory_graph.model.conversations import ToolCall


class _Prose(NamedTuple):
    """How one kind of streamed text is named in its item, its part and their events."""

    item_kind: str
    parts: str
    part_index: str
    part_events: str
    part_type: str
    field: str
    text_events: str
    in_part: Json
    in_events: Json


_IN_A_MESSAGE = ids.MESSAGE, "content", "content_index", "content_part"
_IN_REASONING = ids.REASONING, "summary", "summary_index", "reasoning_summary_part"
_PROSE = {
    "reasoning_content": _Prose(*_IN_REASONING, "summary_text", "text", "reasoning_summary_text", {}, {}),
    "content": _Prose(
        *_IN_A_MESSAGE,
        "output_text",
        "text",
        "output_text",
        {"annotations": [], "logprobs": []},
        {"logprobs": []},
    ),
    "refusal": _Prose(*_IN_A_MESSAGE, "refusal", "refusal", "refusal", {}, {}),
}
"""By the field of the delta that holds it."""


@dataclass
class _OpenItem:
    index: int
    body: Json
    pieces: list[str]
    prose: _Prose | None = None
    """None for a tool call."""

    def event(self, kind: str, **fields: object) -> Json:
        place = {self.prose.part_index: 0} if self.prose else {}
        return {"type": kind, "item_id": self.body["id"], "output_index": self.index, **place, **fields}


class OutputItems:
    """The items so far. An event holds them as they stand, so it must be sent before the next is drawn.

    Text ends where the next item begins. Tool calls end last, once they are stored, since their deltas may interleave.
    """

    def __init__(self, reply: ReplyAddress) -> None:
        self.items: list[Json] = []
        self._reply = reply
        self._counts: Counter[str] = Counter()
        self._text: _OpenItem | None = None
        self._calls: dict[int, _OpenItem] = {}

    def add(self, delta: Json) -> Iterator[Json]:
        for name, prose in _PROSE.items():
            if piece := delta.get(name):
                yield from self._add_text(prose, piece)
        for call in delta.get("tool_calls") or ():
            yield from self._add_to_call(call)

    def finish(self, status: str, stored_calls: Sequence[ToolCall]) -> Iterator[Json]:
        """Ends every item. Calls take their stored values, which the client's next request must match."""
        yield from self._end_text(status)
        for (_, call), stored in zip(sorted(self._calls.items()), stored_calls, strict=False):
            call.body |= {"call_id": stored.id, "name": stored.name, "arguments": stored.arguments}
            yield call.event("function_call_arguments.done", name=stored.name, arguments=stored.arguments)
            yield self._end(call, status)

    def _add_text(self, prose: _Prose, piece: str) -> Iterator[Json]:
        if not self._text or self._text.prose is not prose:
            yield from self._end_text("completed")
            self._text = self._open(prose.item_kind, prose)
            yield {"type": "output_item.added", "output_index": self._text.index, "item": self._text.body}
            yield self._text.event(f"{prose.part_events}.added", part=_part(prose, ""))
        self._text.pieces.append(piece)
        yield self._text.event(f"{prose.text_events}.delta", delta=piece, **prose.in_events)

    def _end_text(self, status: str) -> Iterator[Json]:
        item, self._text = self._text, None
        if item and (prose := item.prose):
            text = "".join(item.pieces)
            item.body[prose.parts] = [part := _part(prose, text)]
            yield item.event(f"{prose.text_events}.done", **{prose.field: text}, **prose.in_events)
            yield item.event(f"{prose.part_events}.done", part=part)
            yield self._end(item, status)

    def _add_to_call(self, delta: Json) -> Iterator[Json]:
        index, function = delta.get("index", 0), delta.get("function") or {}
        if index not in self._calls:
            yield from self._end_text("completed")
            call = self._calls[index] = self._open(ids.CALL)
            call.body |= {"call_id": delta.get("id") or "", "name": function.get("name") or ""}
            yield {"type": "output_item.added", "output_index": call.index, "item": call.body}
        if piece := function.get("arguments"):
            yield self._calls[index].event("function_call_arguments.delta", delta=piece)

    def _open(self, kind: str, prose: _Prose | None = None) -> _OpenItem:
        item_id = str(ItemId(kind, self._reply, self._counts[kind]))
        self._counts[kind] += 1
        empty: dict[str, Json] = {
            ids.MESSAGE: {"type": "message", "role": "assistant", "content": []},
            ids.CALL: {"type": "function_call", "arguments": ""},
            # Rastro holds the signatures, so all that a client need send back for them is the id.
            ids.REASONING: {"type": "reasoning", "summary": [], "encrypted_content": item_id},
        }
        self.items.append({"id": item_id, "status": "in_progress", **empty[kind]})
        return _OpenItem(len(self.items) - 1, self.items[-1], [], prose)

    def _end(self, item: _OpenItem, status: str) -> Json:
        item.body["status"] = status
        return {"type": "output_item.done", "output_index": item.index, "item": item.body}


def _part(prose: _Prose, text: str) -> Json:
    return {"type": prose.part_type, prose.field: text, **prose.in_part}
