"""Tokens and estimated cost, added up by turn, day, model and user."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple, TypeVar

from memory_graph.model.conversations import User
from memory_graph.model.vocabulary import UsagePurpose
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing

K = TypeVar("K")


class Totals(NamedTuple):
    """Statements give their sums in this order."""

    call_count: int = 0
    unpriced_call_count: int = 0
    estimated_call_count: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    cached_tokens: int = 0
    priced_cost_usd: float = 0

    @property
    def cost_usd(self) -> float | None:
        return None if self.unpriced_call_count else self.priced_cost_usd


class Group(NamedTuple):
    """Calls that share a purpose, a day and a model."""

    purpose: UsagePurpose
    day: date
    model: str | None
    totals: Totals

    @classmethod
    def of(cls, row: list[Any]) -> "Group":
        purpose, day, model, *sums = row
        return cls(UsagePurpose(purpose), day.to_native(), model, Totals(*sums))


@dataclass(frozen=True)
class Report:
    groups: Sequence[Group]

    @property
    def chat(self) -> Totals:
        return _added(group for group in self.groups if group.purpose == UsagePurpose.CHAT)

    @property
    def background(self) -> Totals:
        return _added(group for group in self.groups if group.purpose == UsagePurpose.BACKGROUND)

    @property
    def total(self) -> Totals:
        return _added(self.groups)

    @property
    def by_day(self) -> list["Day"]:
        return [Day(groups, day) for day, groups in sorted(self._by(lambda group: group.day).items())]

    @property
    def by_model(self) -> list["OfModel"]:
        models = [OfModel(groups, model) for model, groups in self._by(lambda group: group.model).items()]
        return sorted(models, key=lambda each: (-each.total.priced_cost_usd, -each.total.prompt_tokens))

    def _by(self, key: Callable[[Group], K]) -> dict[K, list[Group]]:
        found = defaultdict(list)
        for group in self.groups:
            found[key(group)].append(group)
        return found


@dataclass(frozen=True)
class Day(Report):
    day: date


@dataclass(frozen=True)
class OfModel(Report):
    model: str | None


def _added(groups: Iterable[Group]) -> Totals:
    return Totals._make(map(sum, zip(Totals(), *(group.totals for group in groups), strict=True)))


async def read_usage(database: Database, wanted: Sequence[tuple[str, datetime | None]]) -> list[Report]:
    """Reads a report for each pair: an agent's or a user's id and a first moment, or a turn's id and None."""
    rows = await database.read("usage/read_usage", wanted=wanted)
    return [Report(list(map(Group.of, row["groups"]))) for row in rows]


COSTLIEST_USERS = Listing("usage/list_costliest_users", (int, int, str), User.model_validate)
"""An agent's users who have had a call `since` some moment."""
