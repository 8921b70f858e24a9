"""The sealed chain of a session's events. Stored traces depend on every byte of this.

Content is hashed with a salt, so erasing text and salt leaves nothing to guess from while the chain still
holds. The links need no key, so an export can be checked elsewhere. The seals do, so nobody who can only
write to the database can forge them.
"""

import hashlib
import hmac
import os
from dataclasses import dataclass
from typing import Any

import msgpack

from memory_graph.model.base import micros
from memory_graph.model.conversations import Message, Session


def new_salt() -> bytes:
    return os.urandom(16)


def salted_digest(salt: bytes, *content: str | None) -> bytes:
    return hashlib.sha256(salt + msgpack.packb(content)).digest()


def message_event(message: Message) -> list[Any]:
    where = [message.turn_id, message.turn_index, micros(message.at)]
    return ["message", message.id, *where, message.role.value, message.digest]


@dataclass
class Chain:
    key: bytes
    session_id: str
    length: int = 0
    head: bytes = b""

    @classmethod
    def of(cls, session: Session, key: bytes) -> "Chain":
        return cls(key, session.id, session.event_count, session.head)

    def append(self, event: list[Any]) -> bytes:
        """Moves the head, and returns the event's seal."""
        self.length += 1
        self.head = hashlib.sha256(msgpack.packb([self.head, self.session_id, self.length, event])).digest()
        return self._seal("event")

    @property
    def head_seal(self) -> bytes:
        """Differs from the last event's seal, so that a shortened chain cannot borrow one."""
        return self._seal("head")

    def properties(self) -> dict[str, Any]:
        return {"event_count": self.length, "head": self.head, "head_seal": self.head_seal}

    def _seal(self, purpose: str) -> bytes:
        sealed = msgpack.packb([purpose, self.session_id, self.length, self.head])
        return hmac.digest(self.key, sealed, "sha256")
