"""A claim, as it is stored."""

import json
from typing import Any

from memory_graph.model.base import Moment
from memory_graph.model.conversations import Reviewable
from memory_graph.model.memories import quarantine
from memory_graph.model.vocabulary import ClaimKind, ClaimOutcome


class Claim(Reviewable):
    """What an extractor or a caller made of someone's words, and what became of it.

    It belongs to whoever owns its turn. It is no item, so no working set, and so no prompt, ever has it.
    """

    session_id: str
    turn_id: str
    kind: ClaimKind
    outcome: ClaimOutcome
    reason: str
    score: float | None = None
    """How firmly its quote bears it out, if the check kept it."""
    message_id: str | None = None
    """With `start` and `end`, its quote. None if it cites no words that may be shown."""
    start: int = 0
    end: int = 0
    memory_id: str | None = None
    """The memory that it became or backs. For a closing, the commitment that it is about."""
    extractor: str
    extractor_version: str | None = None
    created_at: Moment
    held_json: str | None = None
    """While it is held, all that was proposed, for a builder to accept."""

    @property
    def held_tags(self) -> list[str]:
        return list(json.loads(self.held_json or "{}").get("tags", ()))

    def shares_words_with(self, other: "Claim") -> bool:
        """Whether the two quotes overlap, or neither has one."""
        overlap = self.start < other.end and other.start < self.end
        return self.message_id == other.message_id and (overlap or self.message_id is None)

    def ended(self, outcome: ClaimOutcome, reason: str, **new: Any) -> "Claim":
        """Returns the claim with this outcome. Only a held one is under review."""
        held = outcome == ClaimOutcome.HELD
        ending = {"outcome": outcome, "reason": reason, "held_json": self.held_json if held else None}
        return self.model_copy(update=ending | quarantine(reason if held else None) | new)
