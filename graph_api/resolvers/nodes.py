import strawberry

from graph_api.context import Info
from graph_api.schema.common import Node
from memory_graph.model.base import Record
from memory_graph.model.parts import Part
from memory_graph.model.usage import Usage


@strawberry.type
class NodeQueries:
    @strawberry.field(graphql_type=Node | None, description="Anything, by its id. Null if the id is unknown.")
    async def node(self, info: Info, id: strawberry.ID) -> Record | None:
        found = await info.context.loaders.find(Record, id)
        return None if isinstance(found, Part | Usage) else found
