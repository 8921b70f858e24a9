"""The fields that say which words of a reply seem to have used which item."""

from typing import Annotated, Any

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described, or_none
from graph_api.schema.connections import Connection, paged
from graph_api.schema.fields import node_field
from graph_api.schema.links import TurnType
from memory_graph.model import uses as records
from memory_graph.model.base import Record
from memory_graph.model.parts import Part
from memory_graph.model.vocabulary import UseRelation
from memory_graph.store.paging import Page, Window
from memory_graph.traces.transcripts import read_messages
from memory_graph.traces.uses import USES


@strawberry.type(
    description="Words of a reply that rest on, or go against, something its prompt held. It is an estimate, unlike "
    "an injection. In the graph: (item)-[:USED_IN]->(:Turn)."
)
class Use:
    item = node_field(Node, "item_id", "The memory, derived text, reference, or message of an excerpt.")
    turn = node_field(TurnType, "turn_id", "The turn whose reply it is.")
    relation: UseRelation = described("What the words do with the item.")
    start: int = described("Where the words start in the reply, in Unicode code points.")
    end: int = described("Where they end.")
    score: float = described("How strong the evidence is, from 0 to 1.")
    method: str = described("How it was judged. It is an estimate, unlike an injection.")
    revision: int | None = described("The revision of a memory that was sent. Null for other items.")

    @strawberry.field(description="The words: reply.text[start:end].")
    @staticmethod
    async def quote(use: Parent[records.Use], info: Info) -> str:
        *_, reply = await info.context.loaders.load(read_messages, use.turn_id)
        return reply.text[use.start : use.end]

    @strawberry.field(description="The item's text as it was sent.")
    @staticmethod
    async def sent_text(use: Parent[records.Use], info: Info) -> str:
        return (await info.context.loaders.get(Part, use.part_id)).text


def uses_field() -> Any:
    async def uses(
        item: Parent[Record],
        info: Info,
        window: Window,
        relation: Annotated[UseRelation | None, strawberry.argument("Only uses of this kind.")] = UNSET,
    ) -> Page[records.Use]:
        return await info.context.loaders.page(USES, item.id, window, relation=or_none(relation))

    description = (
        "An estimate of the replies that drew on it or went against it: one for each turn, oldest first."
    )
    return paged(Connection[Use], description)(uses)
