"""What a search can be narrowed to."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from memory_graph.model.base import epoch
from memory_graph.model.checks import checked_label, invalid
from memory_graph.model.vocabulary import Rating, Role, SearchKind


@dataclass
class SearchFilter:
    """Every part that is given must match. Only a message has a role, and a turn that is rated or used a memory."""

    kind: SearchKind | None = None
    since: datetime | None = None
    until: datetime | None = None
    role: Role | None = None
    rating: Rating | None = None
    used_memory_id: str | None = None

    def __post_init__(self) -> None:
        self.since, self.until = (
            at and at.replace(tzinfo=at.tzinfo or UTC) for at in (self.since, self.until)
        )
        if self.since and self.until and self.since > self.until:
            raise invalid("filter.until", "`until` is before `since`. Swap them.")
        if self.used_memory_id is not None:
            self.used_memory_id = checked_label(self.used_memory_id, "filter.usedMemoryId")

    @property
    def kinds(self) -> list[SearchKind]:
        return [self.kind] if self.kind else list(SearchKind)

    def seconds_within(self, start: int, end: int) -> tuple[int, int]:
        """Narrows a period to the whole seconds that the filter touches."""
        return (
            max(start, epoch(self.since)[0]) if self.since else start,
            min(end, epoch(self.until)[0] + 1) if self.until else end,
        )

    def parameters(self) -> dict[str, Any]:
        return {
            "since": self.since and epoch(self.since),
            "until": self.until and epoch(self.until),
            "rating": self.rating,
            "used_id": self.used_memory_id,
        }
