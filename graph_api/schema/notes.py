from datetime import datetime
from typing import Any

import strawberry
from strawberry import Parent
from strawberry.scalars import JSON

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.fields import node_field
from graph_api.schema.links import TurnType
from memory_graph.conversations.notes import training_examples
from memory_graph.model import memories as records
from memory_graph.model.vocabulary import Provenance


@strawberry.type(description="A builder's remark under a reply. It never reaches any model.")
class Note(Node):
    text: str = described("The remark.")
    better_reply: str | None = described("What the agent should have said.")
    provenance: Provenance = described("Always BUILDER_AUTHORED.")
    author: str = described("Who wrote it.")
    created_at: datetime = described("When.")
    turn = node_field(TurnType, "turn_id", "The turn whose reply it is about.")

    @strawberry.field(
        graphql_type=JSON, description="Its line of the export: prompt, reply, note, chosen, rejected."
    )
    @staticmethod
    async def training_example(note: Parent[records.Note], info: Info) -> dict[str, Any]:
        return await info.context.loaders.load(training_examples, note)
