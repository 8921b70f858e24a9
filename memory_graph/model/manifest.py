"""The manifest: what one call to the model was sent, and why."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import msgpack

from memory_graph.model.attachments import Attachment
from memory_graph.model.base import Moment, Record, micros
from memory_graph.model.conversations import Message
from memory_graph.model.ids import kind_of
from memory_graph.model.parts import Part
from memory_graph.model.vocabulary import Caller, Layer, Omission

_VERSION = b"\x02"
_READABLE = b"\x01", _VERSION
"""Version 1 has no joined entries, options or attachments."""

PROMPT_PARTS = ("INSTRUCTIONS", *(layer.value for layer in Layer), "TRANSCRIPT", "TURN", "TOOLS")

Contents = Mapping[str, Part | Message]
"""The parts and messages of a prompt, by id."""

Entry = str | list[str] | dict[str, list[str]]
"""One message of a prompt: a stored message's id; the ids of a system message's parts; or, under `joined`, the ids
of the parts and messages that were sent as one. With no message among those, it is the assistant's."""


def ids_in(entry: Entry) -> list[str]:
    return [entry] if isinstance(entry, str) else entry if isinstance(entry, list) else entry["joined"]


class Injected(NamedTuple):
    item_id: str
    part_id: str
    layer: Layer
    rank: int
    revision: int | None
    of_agent: bool
    score: float | None
    signals: Mapping[str, int]
    """What each signal added to the score, in thousandths, which pack far smaller than floats."""


class Omitted(NamedTuple):
    item_id: str
    reason: Omission
    score: float | None = None
    of_agent: bool = False


@dataclass(frozen=True)
class Detail:
    """The bulk of a manifest, packed into one property."""

    layout: list[Entry]
    tools_part_id: str | None
    injections: list[Injected]
    cut_off: float | None
    near_misses: list[Omitted]
    exclusions: list[Omitted]
    omitted_turn_count: int
    tokens: dict[str, int]
    options_part_id: str | None = None
    attachments_part_id: str | None = None
    system_part_id: str | None = None
    """Which part of the layout holds the caller's own system message."""

    def content_ids(self) -> Iterator[str]:
        for entry in self.layout:
            yield from ids_in(entry)
        yield from filter(None, (self.tools_part_id, self.options_part_id, self.attachments_part_id))

    def items(self, kind: str) -> list[str]:
        return [each.item_id for each in self.injections if kind_of(each.item_id) == kind]

    def user_items(self, kind: str) -> list[str]:
        return [i.item_id for i in self.injections if not i.of_agent and kind_of(i.item_id) == kind]

    def pack(self) -> bytes:
        return _VERSION + zlib.compress(msgpack.packb(vars(self), use_single_float=True))

    @classmethod
    def unpack(cls, packed: bytes) -> "Detail":
        if packed[:1] not in _READABLE:
            raise ValueError("This manifest is in a format that this release does not know.")
        found = msgpack.unpackb(zlib.decompress(packed[1:]))
        found["cut_off"] = rounded(found["cut_off"])
        found["injections"] = [_injected(*row) for row in found["injections"]]
        for name in ("near_misses", "exclusions"):
            found[name] = [Omitted(id, Omission(why), rounded(n), of) for id, why, n, of in found[name]]
        return cls(**found)


def rounded(score: float | None) -> float | None:
    """Rounds a score to three places, which survives single precision."""
    return None if score is None else round(score, 3)


def _injected(*row: Any) -> Injected:
    found = Injected(*row)
    return found._replace(layer=Layer(found.layer), score=rounded(found.score))


class Manifest(Record):
    joined = frozenset({"detail", "contents", "attached"})

    owner_id: str
    turn_id: str
    number: int
    at: Moment
    caller: Caller
    model: str | None = None
    token_count: int
    token_budget: int
    user_counter: int
    agent_counter: int
    token_shares: tuple[int, ...]
    """`detail.tokens` in the order of `PROMPT_PARTS`, where Cypher can add them up."""
    packed: bytes
    position: int
    seal: bytes | None = None
    contents: Contents | None = None
    attached: Mapping[int, Sequence[Attachment | None]] = {}
    """By place in the layout, with None for each not sent. Both are at hand only in the request that built it."""

    @cached_property
    def detail(self) -> Detail:
        return Detail.unpack(self.packed)


def manifest_event(manifest: Manifest, detail: Detail, contents: Contents) -> list[Any]:
    sent = b"".join(contents[content_id].digest for content_id in detail.content_ids())
    call = [manifest.number, micros(manifest.at), manifest.caller.value, manifest.model]
    read = [manifest.user_counter, manifest.agent_counter, manifest.token_count, manifest.token_budget]
    digest = hashlib.sha256(manifest.packed + sent).digest()
    return ["manifest", manifest.id, manifest.turn_id, *call, *read, digest]
