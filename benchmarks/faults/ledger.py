"""What the clients were told had been done, which the store and the prompts are then held to.

Each turn and each edit brings a marker: a made-up word that is written nowhere else.
"""

import json
import random
import re
import time
from dataclasses import dataclass, field

from memory_graph.safety.gist import root

_MARKER = re.compile(r"zq[b-z]{9}x")
_LETTERS = "bcdfghjklmnprtvw"


def markers_in(text: str) -> list[str]:
    return _MARKER.findall(text.lower())


def message_with(marker: str) -> str:
    return f"I love {marker}."


def reply_to(marker: str) -> str:
    return f"So you love {marker}."


@dataclass(frozen=True)
class Prompt:
    markers: frozenset[str]
    for_a_turn: bool

    @classmethod
    def of(cls, messages: object, *, for_a_turn: bool) -> "Prompt":
        return cls(frozenset(markers_in(json.dumps(messages))), for_a_turn)


@dataclass
class Marker:
    user: "User"
    session_id: str | None
    """None if it came in an edit."""
    born: float = field(default_factory=time.monotonic)
    """A moment before it was first sent."""
    withdrawn: float | None = None
    """A moment after its edit, deletion or erasure was first acknowledged."""
    erased: float | None = None


@dataclass
class Turn:
    """An acknowledged turn, and what has been done to the fact that it states."""

    id: str
    markers: list[str]
    """The one that was said, and then that of each edit."""
    fact_id: str | None = None
    """None until the client has seen it."""
    deleted: bool = False
    erased: bool = False


@dataclass
class User:
    agent_id: str
    name: str
    id: str
    sessions: dict[str, list[Turn]] = field(default_factory=dict)
    erased: bool = False

    @property
    def turns(self) -> list[Turn]:
        return [turn for turns in self.sessions.values() for turn in turns]


@dataclass
class Ledger:
    users: list[User] = field(default_factory=list)
    markers: dict[str, Marker] = field(default_factory=dict)
    prepared: list[Prompt] = field(default_factory=list)
    """The prompts that `turnPrepare` handed out."""
    revoked: dict[str, str] = field(default_factory=dict)
    """The secret of each key, by its id."""

    def new_marker(self, chance: random.Random, user: User, session_id: str | None) -> str:
        """Returns one that begins like no other of the user's, since an erasure takes words with one root as akin."""
        taken = {root(each) for turn in user.turns for each in turn.markers}
        while True:
            # No letter repeats, or the rules might not read it as a taste, and one such fact could replace another.
            marker = f"zq{''.join(chance.sample(_LETTERS, 9))}x"
            if root(marker) not in taken:
                self.markers[marker] = Marker(user, session_id)
                return marker

    def take_back(self, markers: list[str], *, erased: bool = False) -> None:
        now = time.monotonic()
        for each in map(self.markers.__getitem__, markers):
            each.withdrawn = each.withdrawn or now
            each.erased = each.erased or (now if erased else None)
