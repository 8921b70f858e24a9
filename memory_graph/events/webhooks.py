"""Making, listing and deleting webhooks."""

import hmac
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from memory_graph.events.addresses import PrivateAddress, addresses_of, parse_url
from memory_graph.events.feed import number_events
from memory_graph.model.base import surviving
from memory_graph.model.checks import invalid
from memory_graph.model.errors import ErrorCode, Refusal, not_found
from memory_graph.model.events import Webhook
from memory_graph.model.ids import new_id
from memory_graph.model.vocabulary import EventKind
from memory_graph.services import Services
from memory_graph.store.database import Database, Row
from memory_graph.store.disk import using_the_reserve

_MOST_OF_AN_AGENT = 20


class NewWebhook(NamedTuple):
    webhook: Webhook
    secret: str


def secret_of(trace_key: bytes, webhook_id: str) -> str:
    """Returns a webhook's signing secret. It is derived and never stored, so reading the graph does not give it."""
    return "whsec_" + b64encode(hmac.digest(trace_key, f"webhook\n{webhook_id}".encode(), "sha256")).decode()


async def create_webhook(
    services: Services, agent_id: str, url: str, kinds: Sequence[EventKind] | None, author: str
) -> NewWebhook:
    """Makes a webhook that gets the agent's events from now on: those of some kinds, or all."""
    database, address = services.database, parse_url(url)
    if kinds is not None and not kinds:
        raise invalid("kinds", "`kinds` is empty. Name some, or leave it out for all.")
    if len((await read_webhooks(database, [agent_id]))[0]) >= _MOST_OF_AN_AGENT:
        message = f"An agent has at most {_MOST_OF_AN_AGENT} webhooks. Delete one."
        raise Refusal(ErrorCode.TOO_LARGE, message, "agentId")
    try:
        with suppress(OSError):  # A name that is unknown for now shows as a failed delivery.
            await addresses_of(address, services.settings.webhook_private_addresses)
    except PrivateAddress as error:
        raise invalid("url", str(error)) from None
    webhook = Webhook(
        id=new_id("webhook"),
        agent_id=agent_id,
        url=str(address),
        kinds=tuple(dict.fromkeys(kinds or EventKind)),
        created_at=services.now(),
        created_by=author,
        position=(await number_events(database, agent_id)).last,
    )
    if not (rows := await database.run("events/create_webhook", webhook=webhook.properties())):
        raise not_found("agent", "agentId")
    return NewWebhook(_one(rows), secret_of(services.trace_key, webhook.id))


@using_the_reserve()
async def delete_webhook(database: Database, webhook_id: str) -> Webhook:
    return _one(await database.run("events/delete_webhook", id=webhook_id))


async def retry_webhook(database: Database, webhook_id: str, skip: bool) -> Webhook:
    return _one(await database.run("events/retry_webhook", id=webhook_id, skip=skip))


async def read_webhooks(database: Database, agent_ids: Sequence[str]) -> list[list[Webhook]]:
    rows = await database.read("events/read_webhooks", ids=agent_ids)
    return [list(surviving(Webhook.model_validate, row["webhooks"])) for row in rows]


async def count_undelivered(database: Database, webhook_ids: Sequence[str]) -> list[int]:
    return [row["undelivered"] for row in await database.read("events/count_undelivered", ids=webhook_ids)]


def _one(rows: Sequence[Row]) -> Webhook:
    if not rows:
        raise not_found("webhook", "id")
    return Webhook.model_validate(rows[0]["webhook"])
