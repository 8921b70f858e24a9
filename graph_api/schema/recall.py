import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.links import MessageType
from memory_graph.model.base import Record
from memory_graph.model.conversations import Message
from memory_graph.prompts.candidates import Recalled
from memory_graph.store.paging import LARGEST_PAGE, Window
from memory_graph.traces import injections
from memory_graph.traces.sources import SOURCES


@strawberry.type(description="One reason for a score. An item's signals add up to its score.")
class Signal:
    name: str = described("What was measured.")
    value: float = described("What it added, weight included.")


@strawberry.type(description="A fact, a commitment or an excerpt of a message, recalled for a text.")
class RecallHit:
    text: str = described("The memory's text, or the excerpt.")
    score: float = described("Higher is better. Scores compare only within one recall.")

    @strawberry.field(graphql_type=Node, description="The memory, or the message that the excerpt is from.")
    @staticmethod
    def item(hit: Parent[Recalled]) -> Record:
        return hit.item

    @strawberry.field(graphql_type=list[Signal], description="What the score is made of.")
    @staticmethod
    def signals(hit: Parent[Recalled]) -> list[injections.Signal]:
        return [injections.Signal(name, value) for name, value in hit.signals.items()]

    @strawberry.field(graphql_type=list[MessageType], description="The messages that it comes from.")
    @staticmethod
    async def messages(hit: Parent[Recalled], info: Info) -> list[Message]:
        if isinstance(hit.item, Message):
            return [hit.item]
        sources = await info.context.loaders.page(SOURCES, hit.item.id, Window(LARGEST_PAGE))
        return list({each.message.id: each.message for each in sources.nodes}.values())
