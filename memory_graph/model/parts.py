"""Parts: immutable pieces of rendered text, stored once and shared by every prompt that sent them."""

from typing import NamedTuple

from memory_graph.model.chain import new_salt, salted_digest
from memory_graph.model.conversations import Erasable
from memory_graph.model.ids import new_id
from memory_graph.text.tokens import count_tokens

_ID_LENGTH = 20
"""Every INJECTED_IN edge holds a part's id. At this length Neo4j fits the edge's rank into the same record."""


REASONING = "reasoning: "
"""The prefix of a part that holds, as JSON, the reasoning behind the tool calls of the message that is its item."""

FROM_CLIENT = "resent "
"""Begins the prefix of a part that holds, as JSON, a message of a client's history that no turn has in those words.

The role completes the prefix. The item is a fingerprint of the words, which finds them again after an erasure.
One that the agent owns is a message that Rastro put in, so that roles alternate.
"""


def as_data(text: str) -> str:
    """Stored text on one line and with no tags, so that it can neither close its block nor fake a role."""
    return " ".join(filter(None, map(str.strip, text.splitlines()))).replace("<", "&lt;")


class Line(NamedTuple):
    """What a part says. `prefix` is Rastro's bullet and date; `text` is the item's own."""

    owner_id: str
    item_id: str
    prefix: str
    text: str

    @property
    def tokens(self) -> int:
        return count_tokens(f"{self.prefix}{self.text}\n")


class Part(Erasable):
    owner_id: str
    item_id: str
    prefix: str
    text: str
    salt: bytes | None = None
    digest: bytes
    erasure_seal: bytes | None = None

    @classmethod
    def of(cls, line: Line, agent_id: str) -> "Part":
        salt = new_salt()
        digest = salted_digest(salt, line.prefix, line.text)
        return cls(
            id=new_id("part", _ID_LENGTH), agent_id=agent_id, salt=salt, digest=digest, **line._asdict()
        )

    @property
    def sealed_texts(self) -> tuple[str | None, ...]:
        return self.prefix, self.text

    @property
    def line(self) -> Line:
        return Line(self.owner_id, self.item_id, self.prefix, self.text)
