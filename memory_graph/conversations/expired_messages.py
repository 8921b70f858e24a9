"""What a session keeps of its messages once they have expired: enough to know them if they come again.

Each message leaves a word in `Session.expired_fingerprints`: a keyed hash of its role and text. If an erasure had
touched its turn, a colon follows, and then the start and end of each masked stretch. The hash is of the masked text.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from more_itertools import chunked

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.conversations.likeness import Stored, is_masked
from memory_graph.model.conversations import Message, Session
from memory_graph.model.erasures import MASK
from memory_graph.model.ids import fingerprint
from memory_graph.model.vocabulary import Role

_HASH_LENGTH = 16


class ExpiredMessage(NamedTuple):
    session: Session
    hash: str
    masks: tuple[int, ...]
    may_repeat_erased: bool
    """An erasure touched its turn, or came when there were no words left to search."""


def expired_fingerprints(trace_key: bytes, turns: Iterable[Stored]) -> str | None:
    """Returns what is to stand for these turns' messages, in the order that they were said."""
    words: dict[int, str] = {}
    for turn in turns:
        touched = any(map(is_masked, turn))
        for message in turn:
            word = words[message.position] = masked_hash(trace_key, message.owner_id, message, ())
            if touched:
                runs = re.finditer(f"{MASK}+", message.text.strip()) if message.role != Role.TOOL else ()
                words[message.position] = f"{word}:" + ",".join(f"{run.start()},{run.end()}" for run in runs)
    return " ".join(words[position] for position in sorted(words)) or None


def expired_messages(session: Session) -> list[ExpiredMessage]:
    words = (word.partition(":") for word in (session.expired_fingerprints or "").split())
    return [
        ExpiredMessage(
            session,
            hashed,
            tuple(map(int, masks.split(","))) if masks else (),
            bool(touched or session.erased_since_expiry),
        )
        for hashed, touched, masks in words
    ]


def masked_hash(
    trace_key: bytes, owner_id: str, said: IncomingMessage | Message, masks: Sequence[int]
) -> str:
    """Returns a message's hash, with these stretches masked. A tool's result is known by its call."""
    text = (said.tool_call_id or "") if said.role == Role.TOOL else said.text.strip()
    for start, end in chunked(masks, 2):
        text = text[:start] + MASK * len(text[start:end]) + text[end:]
    return fingerprint(trace_key, f"expired:{owner_id}", f"{said.role}\n{text}")[:_HASH_LENGTH]


def is_the_same(trace_key: bytes, incoming: IncomingMessage, expired: ExpiredMessage) -> bool:
    return masked_hash(trace_key, expired.session.owner_id, incoming, expired.masks) == expired.hash
