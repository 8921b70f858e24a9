import asyncio
from datetime import datetime
from typing import Any

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.links import MemoryType
from memory_graph.model import erasures as records
from memory_graph.model.base import Record
from memory_graph.model.conversations import Erasable


@strawberry.type(description="What an erasure would change.")
class ErasurePreview:
    session_count: int = described("Sessions that are emptied.")
    message_count: int = described("Messages that lose some or all of their text.")
    memory_count: int = described("Facts, commitments and trajectories that are blanked.")
    derived_count: int = described("Summaries, portraits and digests that are blanked.")
    part_count: int = described("Lines of stored prompts that lose some or all of their text.")
    note_count: int = described("Notes that are redacted or removed.")
    reference_count: int = described("References that are redacted.")

    @strawberry.field(graphql_type=list[MemoryType], description="Other memories that hold the whole text.")
    @staticmethod
    async def also_erased(tally: Parent[records.Tally], info: Info) -> list[Record]:
        return await asyncio.gather(*(info.context.loaders.get(Record, id) for id in tally.also_erased_ids))

    @strawberry.field(
        graphql_type=list[Node],
        description="Replies and memories that may say it in other words. They stay; such a reply is never recalled.",
    )
    @staticmethod
    async def possible_paraphrases(tally: Parent[records.Tally], info: Info) -> list[Record]:
        return await asyncio.gather(*(info.context.loaders.get(Record, id) for id in tally.paraphrase_ids))


@strawberry.type(description="The sealed record of an erasure: what went, when and by whom.")
class Erasure(Node, ErasurePreview):
    at: datetime = described("When.")
    author: str = described("The id of the key that asked for it, or `admin`.")

    @strawberry.field(graphql_type=Node, description="The tombstone of the memory, user or agent.")
    @staticmethod
    async def subject(erasure: Parent[records.Erasure], info: Info) -> Record:
        return await info.context.loaders.get(Record, erasure.subject_id)


def erasure_field() -> Any:
    async def erasure(node: Parent[Erasable], info: Info) -> records.Erasure | None:
        return await info.context.loaders.find(records.Erasure, node.erasure_id)

    description = "The latest erasure that took any of its text."
    return strawberry.field(erasure, graphql_type=Erasure | None, description=description)
