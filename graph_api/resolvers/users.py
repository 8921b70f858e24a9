from typing import Any

import strawberry

from graph_api.context import Info
from graph_api.schema.common import given
from graph_api.schema.payloads import UserPayload, mutation
from graph_api.schema.users import User, UserCreateInput, UserUpdateInput
from memory_graph.memories.recall import read_current_users
from memory_graph.model import conversations as records
from memory_graph.owners import users


@strawberry.type
class UserQueries:
    @strawberry.field(graphql_type=User | None, description="A user, by Rastro's id. Null if it is unknown.")
    async def user(self, info: Info, id: strawberry.ID) -> records.User | None:
        if info.context.recalls:
            return await info.context.loaders.load(read_current_users, id)
        return await info.context.loaders.find(records.User, id)


@strawberry.type
class UserMutations:
    @mutation(UserPayload, "Creates a user ahead of their first session.")
    async def user_create(self, info: Info, input: UserCreateInput) -> records.User:
        details = _details(input)
        agent_id, external_id = details.pop("agent_id"), details.pop("external_id")
        return await users.create_user(info.context.services, agent_id, external_id, details)

    @mutation(UserPayload, "Changes a user's details.")
    async def user_update(self, info: Info, id: strawberry.ID, input: UserUpdateInput) -> records.User:
        return await users.update_user(info.context.services, id, _details(input))


def _details(input: UserUpdateInput) -> dict[str, Any]:
    revenue = {"revenue": (input.revenue.amount, input.revenue.currency)} if input.revenue else {}
    return given(input) | revenue
