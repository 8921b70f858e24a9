"""Which rows have gone stale, and which are old enough to harvest. Age counts from the messages' own times."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from memory_graph.memories.draft import Draft
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind, MemoryKind, MemoryStatus
from memory_graph.settings import Settings


@dataclass(frozen=True)
class Ages:
    now: datetime
    stale_before: datetime
    harvest_before: datetime

    @classmethod
    def at(cls, now: datetime, settings: Settings) -> "Ages":
        return cls(
            now, now - timedelta(settings.stale_after_days), now - timedelta(settings.harvest_after_days)
        )

    def is_stale(self, row: Memory) -> bool:
        if not row.standing or row.status != MemoryStatus.ACTIVE or row.kind == MemoryKind.TRAJECTORY:
            return False
        # An ACTIVE commitment is an open one.
        ages = row.kind == MemoryKind.FACT and not (row.by_builder or row.essential)
        return row.expired(self.now) or (ages and row.last_seen_at <= self.stale_before)

    def is_harvestable(self, row: Memory) -> bool:
        """Whether the row is old enough to harvest.

        A closed commitment is never stale, but it too must leave short-term memory in the end.
        """
        over = row.status in (MemoryStatus.STALE, MemoryStatus.RESOLVED)
        return over and row.usable(self.now) and row.last_seen_at <= self.harvest_before

    def age(self, draft: Draft) -> None:
        for row in filter(self.is_stale, draft):
            draft.change(row, ChangeKind.AGED, status=MemoryStatus.STALE)
