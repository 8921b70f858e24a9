"""Seals that tell an erasure from tampering. Stored traces depend on every byte of this.

An erased message or part keeps its first digest, so the chain still holds, and loses its salt, so nothing can
be guessed from that digest. What it says now is sealed under the trace key instead.
"""

import hmac
from typing import TypeVar

import msgpack

from memory_graph.model.base import micros
from memory_graph.model.chain import salted_digest
from memory_graph.model.conversations import Message
from memory_graph.model.erasures import Erasure
from memory_graph.model.parts import Part

Sealed = TypeVar("Sealed", Message, Part)


def erasure_seal(key: bytes, erasure: Erasure) -> bytes:
    sealed = ["erasure", erasure.id, erasure.subject_id, micros(erasure.at), erasure.author]
    return hmac.digest(key, msgpack.packb(sealed), "sha256")


def is_unaltered(key: bytes, content: Message | Part) -> bool:
    if content.erasure_id:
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
