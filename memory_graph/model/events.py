"""Events, and the webhooks that deliver them. An event holds ids and no text, so no erasure has to reach it."""

from collections.abc import Iterable
from datetime import datetime

from memory_graph.model.base import Moment, Record
from memory_graph.model.conversations import Reviewable
from memory_graph.model.ids import kind_of, new_id
from memory_graph.model.jobs import Owned
from memory_graph.model.vocabulary import ChangeKind, EventKind, ReviewState


class Event(Record):
    owner_id: str
    kind: EventKind
    subject_id: str
    change: ChangeKind | None = None
    at: Moment
    number: int = 0
    """Its place in its agent's feed. It has none until the feed is next read, so that no writer waits for another."""

    joined = frozenset({"number"})

    @property
    def user_id(self) -> str | None:
        return self.owner_id if kind_of(self.owner_id) == "user" else None


def new_event(
    kind: EventKind, subject_id: str, of: Owned, now: datetime, change: ChangeKind | None = None
) -> Event:
    whose = {"agent_id": of.agent_id, "owner_id": of.owner_id}
    return Event(id=new_id("event"), kind=kind, subject_id=subject_id, change=change, at=now, **whose)


def reviews_opened(new: Iterable[Reviewable], now: datetime) -> list[Event]:
    """Returns an event for each of these new texts that is held for review."""
    held = (each for each in new if each.review_state == ReviewState.OPEN)
    return [new_event(EventKind.REVIEW_OPENED, each.id, each, now) for each in held]


class Webhook(Record):
    url: str
    kinds: tuple[EventKind, ...]
    created_at: Moment
    created_by: str
    position: int
    """The number of the last event that it is done with."""
    due_at: Moment | None = None
    """When it may next be called, by the database's clock. None once its address has answered that it is gone."""
    lease: str | None = None
    """Names the delivery that is under way, which has until `due_at`."""
    failure_count: int = 0
    last_error: str | None = None
    last_failed_at: Moment | None = None
    last_delivered_at: Moment | None = None

    @property
    def enabled(self) -> bool:
        return self.due_at is not None
