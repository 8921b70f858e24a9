import strawberry
from strawberry import UNSET

from graph_api.context import Info
from graph_api.schema.common import given, or_none
from graph_api.schema.connections import Connection, paged
from graph_api.schema.keys import ApiKey, ApiKeyCreateInput, ApiKeyPayload, Viewer
from graph_api.schema.payloads import mutation
from memory_graph.access import keys
from memory_graph.model import keys as records
from memory_graph.model.vocabulary import KeyRole
from memory_graph.store.paging import Page, Window

_LASTING = (KeyRole.ADMIN, KeyRole.BUILDER, KeyRole.RUNTIME)


@strawberry.type
class KeyQueries:
    @strawberry.field(graphql_type=Viewer, description="The key that sent this request.")
    def viewer(self, info: Info) -> records.ApiKey:
        return info.context.key

    @paged(Connection[ApiKey], "The keys that you manage, oldest first. END_USER tokens only if asked for.")
    async def api_keys(
        self,
        info: Info,
        window: Window,
        agent_id: strawberry.ID | None = UNSET,
        role: list[KeyRole] | None = UNSET,
    ) -> Page[records.ApiKey]:
        own = info.context.key.agent_id
        whose = or_none(agent_id) or own or keys.EVERY_AGENT
        return await info.context.loaders.page(keys.KEYS, whose, window, roles=tuple(role or _LASTING))


@strawberry.type
class KeyMutations:
    @mutation(ApiKeyPayload, "Makes a key. Its secret is shown once.")
    async def api_key_create(self, info: Info, input: ApiKeyCreateInput) -> keys.NewKey:
        return await keys.create_key(info.context.services, info.context.key, keys.KeyRequest(**given(input)))

    @mutation(ApiKeyPayload, "Ends a key, its open subscriptions, and the END_USER tokens that it made.")
    async def api_key_revoke(self, info: Info, id: strawberry.ID) -> records.ApiKey:
        return await keys.revoke_key(info.context.services, info.context.key, id)
