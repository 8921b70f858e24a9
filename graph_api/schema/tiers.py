from datetime import datetime

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.links import InjectionType, MemoryType
from memory_graph.memories.records import Memory
from memory_graph.store.paging import Page, Window
from memory_graph.tiers import records
from memory_graph.traces.injections import INJECTIONS, Injection
from memory_graph.traces.sources import SOURCE_ROWS


@strawberry.interface(description="A read-only text that was written from other text.")
class Derived(Node):
    text: str = described("What prompts get of it.")
    current: bool = described("False once another has taken its place.")
    created_at: datetime = described("When it was written.")
    writer: str = described("The model that wrote it, or `rules`.")

    @paged(Connection[InjectionType], "Every turn that received it, oldest first.")
    @staticmethod
    async def injections(derived: Parent[records.Derived], info: Info, window: Window) -> Page[Injection]:
        return await info.context.loaders.page(INJECTIONS, derived.id, window)


@strawberry.type(description="The agent knowledge that is too old to be sent whole, condensed.")
class Digest(Derived):
    @paged(Connection[MemoryType], "The facts that it stands for.")
    @staticmethod
    async def sources(digest: Parent[records.Digest], info: Info, window: Window) -> Page[Memory]:
        return await info.context.loaders.page(SOURCE_ROWS, digest.id, window)
