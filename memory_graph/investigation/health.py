"""How an agent's memory is doing: its own knowledge and all its users' memories together."""

from collections.abc import AsyncIterator, Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from memory_graph.investigation.impact import read_other_carriers
from memory_graph.model.checks import invalid
from memory_graph.model.manifest import PROMPT_PARTS
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import Reception, Rejection
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing

_LONGEST_DAYS = 366
_JUDGED_AT_ONCE = 500


class Counted(NamedTuple):
    memory: Memory
    times: int


class RejectionCount(NamedTuple):
    reason: Rejection
    times: int


class TokenDay(NamedTuple):
    day: date
    prompt_count: int
    tokens: dict[str, int]


def _counted(row: list[Any]) -> Counted:
    return Counted(Memory.model_validate(row[0]), row[1])


RANKED = Listing("investigation/list_ranked_memories", (int, str), _counted)
"""By `measure`: injections, never_injected, corrections or days_overdue.

With `inside_ids`, only_inside and never_sent too.
"""


async def read_inside_ids(database: Database, agent_ids: Sequence[str]) -> list[tuple[str, ...]]:
    """Reads the ids of each agent's and its users' memories that have been sent only inside other texts."""
    rows = await database.read("investigation/list_maybe_inside", ids=agent_ids)
    return [tuple([each async for each in _sent_inside(database, row["ids"])]) for row in rows]


async def _sent_inside(database: Database, memory_ids: Sequence[str]) -> AsyncIterator[str]:
    for start in range(0, len(memory_ids), _JUDGED_AT_ONCE):
        batch = memory_ids[start : start + _JUDGED_AT_ONCE]
        for memory_id, carriers in zip(batch, await read_other_carriers(database, batch), strict=True):
            if any(each.reception == Reception.INSIDE for each in carriers):
                yield memory_id


async def count_rejections(database: Database, agent_ids: Sequence[str]) -> list[list[RejectionCount]]:
    rows = await database.read("investigation/count_rejections", ids=agent_ids)
    return [[RejectionCount(Rejection(reason), times) for reason, times in row["counts"]] for row in rows]


def first_day(now: datetime, days: int) -> datetime:
    if not 1 <= days <= _LONGEST_DAYS:
        raise invalid("days", f"`days` must be from 1 to {_LONGEST_DAYS}.")
    return now.replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=days - 1)


async def read_token_days(database: Database, wanted: Sequence[tuple[str, datetime]]) -> list[list[TokenDay]]:
    """Reads the tokens of each day's prompts, for each pair of an agent's id and a first day."""
    rows = await database.read("investigation/read_token_days", wanted=wanted)
    return [
        [
            TokenDay(day.to_native(), n, dict(zip(PROMPT_PARTS, sums, strict=True)))
            for day, n, sums in row["days"]
        ]
        for row in rows
    ]
