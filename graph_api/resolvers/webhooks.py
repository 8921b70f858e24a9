from typing import Annotated

import strawberry
from strawberry import ID

from graph_api.context import Info
from graph_api.schema.common import or_none
from graph_api.schema.events import WebhookCreateInput, WebhookPayload
from graph_api.schema.payloads import mutation
from memory_graph.events import webhooks
from memory_graph.model.events import Webhook


@strawberry.type
class WebhookMutations:
    @mutation(WebhookPayload, "Sends an agent's events to an address from now on. Its secret is shown once.")
    async def webhook_create(self, info: Info, input: WebhookCreateInput) -> webhooks.NewWebhook:
        context = info.context
        return await webhooks.create_webhook(
            context.services, input.agent_id, input.url, or_none(input.kinds), context.author
        )

    @mutation(WebhookPayload, "Calls a failing or disabled webhook again, without waiting.")
    async def webhook_retry(
        self,
        info: Info,
        id: ID,
        skip: Annotated[bool, strawberry.argument("Passes over the event that it is failing on.")] = False,
    ) -> Webhook:
        return await webhooks.retry_webhook(info.context.services.database, id, skip)

    @mutation(WebhookPayload, "Deletes a webhook. Its undelivered events stay in the feed.")
    async def webhook_delete(self, info: Info, id: ID) -> Webhook:
        return await webhooks.delete_webhook(info.context.services.database, id)
