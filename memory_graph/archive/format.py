"""The file: a header, a line for each node, and a last line with the checksum of all the others.

A node's line has its `properties`, the `edges` that lead to it, and its `children`: the revisions, changes or
manifests that belong to it alone. Files that were written with one release must open in every later one.
"""

import json
from base64 import b64decode, b64encode
from datetime import datetime
from pathlib import Path
from typing import Any

from memory_graph.model.base import Record
from memory_graph.model.claims import Claim
from memory_graph.model.conversations import Agent, Message, Reference, Session, Turn, User
from memory_graph.model.derived import Digest, Portrait, SessionSummary
from memory_graph.model.erasures import Erasure
from memory_graph.model.ids import kind_of
from memory_graph.model.jobs import Job
from memory_graph.model.manifest import Manifest
from memory_graph.model.memories import Change, Memory, Note, Revision
from memory_graph.model.parts import Part
from memory_graph.model.usage import Usage

NAME = "rastro-export"
VERSION = 2
"""Version 1 has no claims, uses or replaced turns, and only manifests of their own version 1."""

Json = dict[str, Any]

KINDS: dict[str, tuple[type[Record], str]] = {
    "agent": (Agent, "Agent"),
    "user": (User, "User"),
    "session": (Session, "Session Item"),
    "turn": (Turn, "Turn"),
    "message": (Message, "Message Item"),
    "reference": (Reference, "Reference Item"),
    "fact": (Memory, "Fact Memory Item"),
    "commitment": (Memory, "Commitment Memory Item"),
    "trajectory": (Memory, "Trajectory Memory Item"),
    "summary": (SessionSummary, "SessionSummary Derived Item"),
    "portrait": (Portrait, "Portrait Derived Item"),
    "digest": (Digest, "Digest Derived Item"),
    "part": (Part, "Part"),
    "note": (Note, "Note"),
    "claim": (Claim, "Claim"),
    "usage": (Usage, "Usage"),
    "job": (Job, "Job"),
    "erasure": (Erasure, "Erasure"),
    "counter": (Record, "Counter"),
}
"""Each kind of id, with its record and its labels. No file can ask for another label, such as a key's."""

CHILDREN: dict[str, type[Record]] = {"revision": Revision, "change": Change, "manifest": Manifest}

EDGES = frozenset(
    """
    HAS_USER HAS_SESSION HAS_TURN HAS_MESSAGE REMEMBERS EXTRACTED_AT CLOSED_AT INJECTED_IN SUPERSEDES
    HARVESTED_FROM DERIVED_FROM REPORTED ANNOTATES HAS_CLAIM USED_IN CORRECTS
    """.split()
)


def is_archive(path: Path) -> bool:
    """Says whether the file is an export, in whatever encoding an editor or a shell has left it."""
    if not path.is_file():
        return False
    with path.open("rb") as data:
        return f'"format":"{NAME}"'.encode() in data.read(200).translate(None, b"\0 ")


def labels_of(properties: Json) -> list[str]:
    return KINDS[kind_of(properties["id"])][1].split()


def children_by_kind(node: Json) -> Json:
    children = node.get("children", ())
    return {name: [each for each in children if kind_of(each["id"]) == name] for name in CHILDREN}


def as_line(record: Json) -> str:
    """Encodes a record as one line, in ASCII so that no line separator in a text can split it."""
    return json.dumps(record, default=_tagged, separators=(",", ":")) + "\n"


def from_line(line: str) -> Any:
    return json.loads(line, object_hook=_untagged)


def _tagged(value: Any) -> Json:
    if isinstance(value, bytes | bytearray):
        return {"$bytes": b64encode(value).decode()}
    return {"$time": value.to_native().isoformat()}


def _untagged(value: Json) -> Any:
    if "$bytes" in value:
        return b64decode(value["$bytes"])
    return datetime.fromisoformat(value["$time"]) if "$time" in value else value
