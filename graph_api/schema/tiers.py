from datetime import datetime

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.connections import Connection
from graph_api.schema.erasure import erasure_field
from graph_api.schema.fields import page_field
from graph_api.schema.injections import expired_injections_field, injections_field, receiving_sessions_field
from graph_api.schema.links import MemoryType
from graph_api.schema.uses import uses_field
from memory_graph.model import derived as records
from memory_graph.model.vocabulary import PortraitStatus
from memory_graph.tiers.writing import is_withheld
from memory_graph.traces.sources import SOURCE_ROWS


@strawberry.interface(description="A read-only text that was written from other text.")
class Derived(Node):
    text: str = described("What prompts get of it.")
    current: bool = described("False once another has taken its place.")
    created_at: datetime = described("When it was written.")
    erasure: object = erasure_field()
    writer: str = described("The model that wrote it, or `rules`.")
    injections: object = injections_field()
    expired_injection_count: int = expired_injections_field()
    uses: object = uses_field()
    receiving_sessions: object = receiving_sessions_field()
    sources = page_field(Connection[MemoryType], SOURCE_ROWS, "The rows that it was written from.")

    @strawberry.field(description="Whether it is current but kept from prompts, until it has been rewritten.")
    @staticmethod
    async def withheld(derived: Parent[records.Derived], info: Info) -> bool:
        return await is_withheld(info.context.services, derived)


@strawberry.type(description="The agent knowledge that is too old to be sent whole, condensed.")
class Digest(Derived):
    pass


@strawberry.type(description="A user's long-term memory: their oldest rows, compressed.")
class Portrait(Derived):
    status: PortraitStatus = described("Whether it is the one in use.")
    version: int = described("From 1. A rewrite after a correction is a new version too.")
    harvest_count: int = described("How many harvests have gone into it.")
    tags: list[str] = described("Its themes.")
    first_created_at: datetime = described("When its first version was written.")

    @strawberry.field(description="How many rows it was written from, over all its harvests.")
    @staticmethod
    def source_count(portrait: Parent[records.Portrait]) -> int:
        return len(portrait.source_ids)
