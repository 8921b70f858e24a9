import strawberry

from graph_api.context import Info
from graph_api.schema.agents import Agent, AgentCreateInput, AgentUpdateInput
from graph_api.schema.common import given, or_none
from graph_api.schema.connections import Connection, paged
from graph_api.schema.payloads import AgentPayload, mutation
from memory_graph.model import conversations as records
from memory_graph.owners import agents
from memory_graph.store.paging import Page, Window


@strawberry.type
class AgentQueries:
    @strawberry.field(graphql_type=Agent | None, description="An agent. Null if the id is unknown.")
    async def agent(self, info: Info, id: strawberry.ID) -> records.Agent | None:
        return await info.context.loaders.find(records.Agent, id)

    @paged(Connection[Agent], "The agents that your key reaches, oldest first.")
    async def agents(self, info: Info, window: Window) -> Page[records.Agent]:
        return await info.context.loaders.page(agents.AGENTS, info.context.key.agent_id or "all", window)


@strawberry.type
class AgentMutations:
    @mutation(AgentPayload, "Creates an agent.")
    async def agent_create(self, info: Info, input: AgentCreateInput) -> records.Agent:
        return await agents.create_agent(info.context.services, _details(input))

    @mutation(
        AgentPayload, "Changes an agent, from its next prompt on. A stale `expectedRevision` is a CONFLICT."
    )
    async def agent_update(
        self,
        info: Info,
        id: strawberry.ID,
        input: AgentUpdateInput,
        expected_revision: int | None = strawberry.UNSET,
    ) -> records.Agent:
        return await agents.update_agent(
            info.context.services, id, _details(input), or_none(expected_revision)
        )


def _details(input: AgentUpdateInput) -> dict[str, object]:
    return given(input) | ({"retention": given(input.retention)} if input.retention else {})
