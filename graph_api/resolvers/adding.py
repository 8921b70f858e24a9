import strawberry

from graph_api.context import Info
from graph_api.schema.adding import MemoryAddInput, MemoryAddPayload, MemorySearchInput, MemorySearchPayload
from graph_api.schema.common import or_none
from graph_api.schema.payloads import mutation
from graph_api.schema.recall import checked_filter
from memory_graph.conversations.adding import Added, add_messages
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.conversations.searching import Searched, search_as_a_turn
from memory_graph.model.recall_filter import RecordedSearch


@strawberry.type
class AddingMutations:
    @mutation(MemoryAddPayload, "Learns from a user's messages, with no session to manage.")
    async def memory_add(self, info: Info, input: MemoryAddInput) -> Added:
        said = [IncomingMessage(m.role, m.text, m.name or None, at=m.at or None) for m in input.messages]
        return await add_messages(
            info.context.services,
            input.agent_id,
            input.user_external_id,
            said,
            or_none(input.metadata),
            input.idempotency_key or None,
            wait=input.wait,
        )

    @mutation(MemorySearchPayload, "Searches a user's memory, and records what it returned as a turn.")
    async def memory_search(self, info: Info, input: MemorySearchInput) -> Searched:
        search = RecordedSearch(input.limit, checked_filter(input.filter), input.essential, input.knowledge)
        key = input.idempotency_key or None
        return await search_as_a_turn(
            info.context.services, input.agent_id, input.user_external_id, input.query, search, key
        )
