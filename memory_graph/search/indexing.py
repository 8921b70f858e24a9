"""Keeps each message's and memory's SearchEntry up to date.

Whatever changes one leaves a SearchUpdate, so that a turn's commit waits for no indexing and no lock. The sweeper
works those off, and so does a search before it looks.
"""

import asyncio
from collections.abc import Sequence
from functools import partial

from memory_graph.model.erasures import ERASED
from memory_graph.search.spellings import text_terms
from memory_graph.search.tokens import Tokens, periods_holding
from memory_graph.services import Services
from memory_graph.store.database import Row, Runner

SEARCHED_CHARACTERS = 100_000
"""Of each text. Only a tool's result is usually longer."""

_BATCH = 250
_BATCHES_AT_ONCE = 8


async def index_everything(services: Services) -> None:
    """Works until no agent is behind, a little of each in turn."""
    while not _is_disk_full(services) and (behind := await services.database.read("search/find_behind")):
        for row in behind:
            await catch_up(services, row["agent_id"])


async def catch_up(services: Services, agent_id: str) -> bool:
    """Indexes an agent's latest changes, up to a bound. Returns whether that was all of them."""
    batches_left = 0 if _is_disk_full(services) else _BATCHES_AT_ONCE
    while await services.database.read("search/is_behind", agent_id=agent_id):
        if not batches_left:
            return False
        batches_left -= 1
        await services.database.transact(partial(_index_batch, services.trace_key, agent_id))
    return True


async def drop_entries(
    transaction: Runner, agent_id: str, ids: Sequence[str], left_ids: Sequence[str] = ()
) -> None:
    """Deletes the entries of items that have lost text, and has those with some left indexed again."""
    if ids:
        await transaction.run("search/drop_entries", agent_id=agent_id, ids=ids, left_ids=left_ids)


def _is_disk_full(services: Services) -> bool:
    return bool(services.database.disk and services.database.disk.is_full)


async def _index_batch(trace_key: bytes, agent_id: str, transaction: Runner) -> None:
    items = await transaction.run(
        "search/take_updates", agent_id=agent_id, limit=_BATCH, longest=SEARCHED_CHARACTERS, erased=ERASED
    )
    entries = await asyncio.to_thread(_entries, Tokens(trace_key, agent_id), items)
    hidden_ids = [item["id"] for item in items if item["text"] is None]
    await transaction.run("search/save_entries", agent_id=agent_id, entries=entries, hidden_ids=hidden_ids)


def _entries(tokens: Tokens, items: Sequence[Row]) -> list[Row]:
    return [
        {
            "item_id": item["id"],
            "words": " ".join(tokens.of_terms({term.text for term in text_terms(item["text"])})),
            "facets": " ".join(_facets(tokens, item)),
        }
        for item in items
        if item["text"] is not None
    ]


def _facets(tokens: Tokens, item: Row) -> list[str]:
    return [
        *tokens.of_facets(kind=item["kind"], role=item["role"], rating=item["rating"]),
        *(token for used_id in item["used_ids"] for token in tokens.of_facets(used=used_id)),
        *periods_holding(item["second"]),
    ]
