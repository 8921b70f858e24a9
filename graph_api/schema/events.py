from datetime import datetime
from typing import Any

import strawberry
from strawberry import ID, UNSET, Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.fields import loaded_field, node_field
from graph_api.schema.links import UserType
from graph_api.schema.payloads import Outcome, Payload
from memory_graph.events.feed import read_events
from memory_graph.events.webhooks import NewWebhook, count_undelivered
from memory_graph.model import events as records
from memory_graph.model.conversations import Agent
from memory_graph.model.vocabulary import ChangeKind, EventKind
from memory_graph.store.paging import Page, Window


@strawberry.type(
    description="Something that happened to an agent's memory or jobs. It holds ids, and no text."
)
class Event:
    id: ID = described("A webhook sends it as `webhook-id`.")
    kind: EventKind = described("What happened.")
    change: ChangeKind | None = described("How a memory was learned or changed.")
    at: datetime = described("When Rastro recorded it.")
    subject_id: ID = described("The memory, message, claim, user or job that it is about.")
    subject = node_field(Node | None, "subject_id", "That, as it is now. Null once it has been deleted.")
    user = node_field(UserType | None, "user_id", "Whose it is, if it is a user's.")


def events_field() -> Any:
    async def events(agent: Parent[Agent], info: Info, window: Window) -> Page[records.Event]:
        return await read_events(info.context.services.database, agent.id, window)

    description = "What has happened, in order. Keep the last cursor, and ask again with `after`."
    return paged(Connection[Event], description)(events)


@strawberry.type(description="An address that is sent an agent's events, signed, in order and at least once.")
class Webhook:
    id: ID = described("Opaque.")
    url: str = described("Where they go.")
    kinds: list[EventKind] = described("Which are sent.")
    created_at: datetime = described("It gets the events from then on.")
    created_by: str = described("The id of the key that made it, or `admin`.")
    enabled: bool = described(
        "False once its address has answered 410 Gone. `webhookRetry` enables it again."
    )
    failure_count: int = described("How often in a row its next event has failed.")
    last_error: str | None = described("Why its latest failed call did.")
    last_failed_at: datetime | None = described("When that was.")
    last_delivered_at: datetime | None = described("When it last delivered an event.")
    undelivered_count = loaded_field(int, count_undelivered, "How many events it has yet to deliver.")


@strawberry.type(description="The result of a change to a webhook.")
class WebhookPayload(Payload):
    @strawberry.field(graphql_type=Webhook | None, description="Null if the mutation was refused.")
    @staticmethod
    def webhook(outcome: Parent[Outcome]) -> object:
        return outcome.subject.webhook if isinstance(outcome.subject, NewWebhook) else outcome.subject

    @strawberry.field(description="A new webhook's signing secret. It is shown this once.")
    @staticmethod
    def secret(outcome: Parent[Outcome]) -> str | None:
        return outcome.subject.secret if isinstance(outcome.subject, NewWebhook) else None


@strawberry.input(description="A new webhook.")
class WebhookCreateInput:
    agent_id: ID = described("Whose events it gets.")
    url: str = described("Where to POST them. A private address needs RASTRO_WEBHOOK_PRIVATE_ADDRESSES.")
    kinds: list[EventKind] | None = described("Which to send. By default, all.", default=UNSET)
