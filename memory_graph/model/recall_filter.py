"""What a recall or a search can be narrowed to."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from memory_graph.model.checks import invalid
from memory_graph.model.metadata import Metadata, metadata_json


@dataclass(frozen=True)
class RecallFilter:
    """Every part that is given must match."""

    metadata: Metadata | None = None
    tags: frozenset[str] = frozenset()
    since: datetime | None = None
    until: datetime | None = None
    """One of these two with no offset is in the user's time zone."""
    excerpts: bool = True

    @classmethod
    def checked(
        cls,
        metadata: object = None,
        tags: Iterable[str] | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        excerpts: bool = True,
    ) -> "RecallFilter":
        text = metadata_json(metadata, "filter.metadata")
        if since and until and bool(since.tzinfo) == bool(until.tzinfo) and since > until:
            raise invalid("filter.until", "`until` is before `since`. Swap them.")
        tidy = frozenset(tag.strip().lower() for tag in tags or ())
        return cls(json.loads(text) if text else None, tidy, since, until, excerpts)

    @property
    def narrows(self) -> bool:
        """Whether the caller has said what is wanted, so that all that matches is worth returning."""
        return bool(self.metadata or self.tags or self.since or self.until)


@dataclass(frozen=True)
class RecordedSearch:
    """What a search that is recorded as a turn returns."""

    limit: int
    filter: RecallFilter = RecallFilter()
    essential: bool = True
    knowledge: bool = False
