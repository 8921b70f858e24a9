"""Seals that tell an erasure, or an expiry, from tampering. Stored traces depend on every byte of this.

An erased message or part keeps its first digest, so the chain still holds, and loses its salt, so nothing can
be guessed from that digest. What it says now is sealed under the trace key instead.
"""

import hashlib
import hmac
from collections.abc import Iterable
from typing import TypeVar

import msgpack

from memory_graph.model.base import micros
from memory_graph.model.chain import message_event, salted_digest
from memory_graph.model.conversations import Message, Session, Turn
from memory_graph.model.erasures import Erasure
from memory_graph.model.parts import Part

Sealed = TypeVar("Sealed", Message, Part)


def erasure_seal(key: bytes, erasure: Erasure) -> bytes:
    sealed = ["erasure", erasure.id, erasure.subject_id, micros(erasure.at), erasure.author]
    return hmac.digest(key, msgpack.packb(sealed), "sha256")


def is_unaltered(key: bytes, content: Message | Part) -> bool:
    if content.erasure_id or content.erasure_seal:
        return hmac.compare_digest(blank_seal(key, content), content.erasure_seal or b"")
    return salted_digest(content.salt or b"", *content.sealed_texts) == content.digest


def resealed(key: bytes, before: Sealed, after: Sealed) -> Sealed:
    """Seals what an erasure left of a text.

    What had been tampered with gets no seal, so that an erasure cannot be used to hide that.
    """
    seal = blank_seal(key, after) if is_unaltered(key, before) else None
    return after.model_copy(update={"salt": None, "erasure_seal": seal})


def blank_seal(key: bytes, content: Message | Part) -> bytes:
    sealed = ["blank", content.id, content.digest, content.erasure_id, *content.sealed_texts]
    return hmac.digest(key, msgpack.packb(sealed), "sha256")


def kept_digest(turns: Iterable[Turn], messages: Iterable[Message]) -> bytes:
    """Returns the digest of what is left of a session, whose chain has lost links to an expiry. It needs no key."""
    began = sorted([turn.index, turn.id, micros(turn.at)] for turn in turns)
    said = sorted([message.position, *message_event(message)] for message in messages)
    return hashlib.sha256(msgpack.packb([began, said])).digest()


def expiry_seal(key: bytes, session: Session) -> bytes:
    times = [at and micros(at) for at in (session.prompts_expired_at, session.transcript_expired_at)]
    sealed = ["expiry", session.id, session.event_count, session.head, *times, session.kept_digest]
    return hmac.digest(key, msgpack.packb(sealed), "sha256")
