"""Delivers each webhook its agent's events, in order and at least once, as Standard Webhooks describes."""

import asyncio
import json
import logging
import random
import socket
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from http import HTTPStatus

import httpx2
import standardwebhooks

from memory_graph.events.addresses import PrivateAddress, addresses_of
from memory_graph.events.feed import EVENTS, number_events
from memory_graph.events.webhooks import secret_of
from memory_graph.model.errors import DatabaseUnavailable, for_the_log
from memory_graph.model.events import Event, Webhook
from memory_graph.services import Services
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.paging import LARGEST_PAGE, Window
from memory_graph.text.retry_after import retry_after

log = logging.getLogger(__name__)

_LONGEST_WAIT_SECONDS = 3600
_MOST_DOUBLINGS = 30


class _Undelivered(Exception):
    """Its message is in Rastro's own words, and never quotes the address or an answer."""

    def __init__(self, message: str, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


@using_the_reserve()
async def call_due_webhooks(services: Services) -> None:
    """Starts a delivery for each webhook that is behind. They run apart, so that a slow one holds up no other."""
    for row in await services.database.run("events/take_due_webhooks", lease_ms=int(_lease(services) * 1000)):
        services.detach(_Delivery(services, Webhook.model_validate(row["webhook"])).run())


def _lease(services: Services) -> float:
    return services.settings.webhook_timeout_seconds + services.settings.job_lease_seconds


@dataclass
class _Delivery:
    """One lease on a webhook. If its process dies the lease runs out, and the event in flight is sent again."""

    services: Services
    webhook: Webhook

    async def run(self) -> None:
        try:
            with suppress(DatabaseUnavailable):
                # Making a client reads the machine's certificates. A proxy would look the name up anew.
                async with await asyncio.to_thread(httpx2.AsyncClient, trust_env=False, timeout=None) as http:
                    while await self._deliver_page(http):
                        pass
        except Exception as error:
            log.error("Webhook %s will be tried again: %s", self.webhook.id, for_the_log(error))

    async def _deliver_page(self, http: httpx2.AsyncClient) -> bool:
        """Returns whether to go on to another page."""
        database, agent_id = self.services.database, self.webhook.agent_id
        window = Window(LARGEST_PAGE, EVENTS.cursor([self.webhook.position]))
        last = (await number_events(database, agent_id)).last
        [page] = await EVENTS.pages(database, [agent_id], window, {"last": last})
        for event in (each for each in page.nodes if each.kind in self.webhook.kinds):
            try:
                await self._post(http, event)
            except _Undelivered as failure:
                await self._record_failure(event, failure)
                return False
            delivered = {"failure_count": 0, "last_delivered_at": self.services.now()}
            if not await self._go_on(event.number, **delivered):
                return False
        if page.has_next_page:
            return await self._go_on(page.nodes[-1].number)
        await self._record(last, 0)
        return False

    async def _post(self, http: httpx2.AsyncClient, event: Event) -> None:
        settings, url = self.services.settings, httpx2.URL(self.webhook.url)
        try:
            async with asyncio.timeout(settings.webhook_timeout_seconds):
                *others, last = await addresses_of(url, settings.webhook_private_addresses)
                for address in others:
                    with suppress(httpx2.ConnectError):
                        return await self._post_to(http, url, address, event)
                return await self._post_to(http, url, last, event)
        except PrivateAddress as error:
            raise _Undelivered(str(error)) from None
        except TimeoutError:
            raise _Undelivered(f"It did not answer in {settings.webhook_timeout_seconds:g} s.") from None
        except socket.gaierror:
            raise _Undelivered("Its host's name could not be looked up.") from None
        except (httpx2.HTTPError, OSError) as error:
            raise _Undelivered(f"The connection failed ({type(error).__name__}).") from None

    async def _post_to(self, http: httpx2.AsyncClient, url: httpx2.URL, address: str, event: Event) -> None:
        body, now = _body(event), datetime.now(UTC)
        signer = standardwebhooks.Webhook(secret_of(self.services.trace_key, self.webhook.id))
        headers = {
            "host": url.netloc.decode(),
            "content-type": "application/json",
            "webhook-id": event.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": signer.sign(event.id, now, body),
        }
        pinned, extensions = url.copy_with(host=address), {"sni_hostname": url.raw_host.decode()}
        async with http.stream(
            "POST", pinned, content=body, headers=headers, extensions=extensions
        ) as answer:
            if not answer.is_success:
                status, wait = answer.status_code, retry_after(answer.headers, datetime.now(UTC))
                raise _Undelivered(f"It answered with HTTP {status}.", status, wait or 0)

    async def _record_failure(self, event: Event, failure: _Undelivered) -> None:
        count = self.webhook.failure_count + 1
        wait = self.services.settings.job_retry_seconds * 2 ** min(count - 1, _MOST_DOUBLINGS)
        wait = min(wait, _LONGEST_WAIT_SECONDS) * random.uniform(0.8, 1)
        wait = max(wait, min(failure.retry_after, _LONGEST_WAIT_SECONDS))
        log.warning("Webhook %s, attempt %d at %s: %s", self.webhook.id, count, event.id, failure)
        await self._record(
            self.webhook.position,
            None if failure.status == HTTPStatus.GONE else wait,
            failure_count=count,
            last_error=str(failure),
            last_failed_at=self.services.now(),
        )

    async def _go_on(self, position: int, **outcome: object) -> bool:
        """Stores how far it has got, and renews the lease. Returns whether it still has it."""
        return await self._record(position, _lease(self.services), going_on=True, **outcome)

    async def _record(
        self, position: int, wait: float | None, going_on: bool = False, **outcome: object
    ) -> bool:
        """Stores how far it has got, and in how many seconds it is next due."""
        self.webhook = self.webhook.model_copy(update=outcome | {"position": position})
        wait_ms = None if wait is None else int(wait * 1000)
        return bool(
            await self.services.database.run(
                "events/record_delivery",
                id=self.webhook.id,
                lease=self.webhook.lease,
                going_on=going_on,
                position=position,
                wait_ms=wait_ms,
                outcome=outcome,
            )
        )


def _body(event: Event) -> str:
    data = {
        "agent_id": event.agent_id,
        "user_id": event.user_id,
        "subject_id": event.subject_id,
        "change": event.change,
        "cursor": EVENTS.cursor([event.number]),
    }
    kind = event.kind.lower().replace("_", ".")
    return json.dumps({"type": kind, "timestamp": event.at.isoformat(), "data": data})
