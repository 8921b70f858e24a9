"""An agent's events, in order.

An event is written with the change that it tells of, and is given its place when the feed is next read. So writers
share no lock, and yet no event can appear behind a cursor that a reader already has.
"""

from datetime import timedelta
from typing import NamedTuple

from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.events import Event
from memory_graph.model.ids import new_id
from memory_graph.services import Services
from memory_graph.store.database import Database
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.paging import Listing, Page, Window

EVENTS = Listing("events/list_events", (int,), Event.model_validate)

_AT_ONCE = 2000


class Extent(NamedTuple):
    """The numbers between which a feed's events lie."""

    last_dropped: int
    last: int


@using_the_reserve()
async def number_events(database: Database, agent_id: str) -> Extent:
    """Gives every committed event of the agent's its place."""
    while rows := await database.run("events/number_events", agent_id=agent_id, limit=_AT_ONCE):
        if rows[0]["numbered"] < _AT_ONCE:
            return Extent(rows[0]["last_dropped"], rows[0]["last"])
    return Extent(0, 0)


async def read_events(database: Database, agent_id: str, window: Window) -> Page[Event]:
    """Returns a page of the feed. It refuses a cursor whose next events were dropped, which would miss them."""
    after, extent = EVENTS.key(window.after, "after"), await number_events(database, agent_id)
    if after and after[0] < extent.last_dropped:
        message = (
            "Events after this cursor are older than RASTRO_EVENT_HISTORY_DAYS, and have been dropped. "
            "Read the memories afresh, and go on with no `after`."
        )
        raise Refusal(ErrorCode.CONFLICT, message, "after")
    [page] = await EVENTS.pages(database, [agent_id], window, {"last": extent.last})
    return page


async def announce_commitment(services: Services, commitment_id: str) -> None:
    await services.database.run(
        "events/announce_commitment", id=commitment_id, event_id=new_id("event"), now=services.now()
    )


@using_the_reserve()
async def drop_old_events(services: Services) -> None:
    database = services.database
    before = services.now() - timedelta(days=services.settings.event_history_days)
    for row in await database.read("events/find_old_events", before=before):
        await number_events(database, row["agent_id"])
        while await database.run("events/drop_events", **row, before=before, limit=_AT_ONCE):
            pass
