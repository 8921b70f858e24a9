"""The fields that only follow an id or read by one. Each goes through the request's loaders, so it is batched."""

import asyncio
from collections.abc import Hashable
from typing import Any

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.loaders import Reader
from graph_api.schema.connections import paged
from memory_graph.model.base import Record
from memory_graph.store.paging import Listing, Page, Window


def node_field(graphql_type: object, id_attribute: str, description: str) -> Any:
    """A field for the node whose id the parent holds in `id_attribute`. It is null if there is no id."""

    async def node(parent: Parent[object], info: Info) -> Record | None:
        return await info.context.loaders.find(Record, getattr(parent, id_attribute))

    return strawberry.field(node, graphql_type=graphql_type, description=description)


def nodes_field(graphql_type: object, ids_attribute: str, description: str) -> Any:
    """A field for the nodes whose ids the parent holds in `ids_attribute`, in that order, but for any that expired."""

    async def nodes(parent: Parent[object], info: Info) -> list[Record]:
        loaders = info.context.loaders
        found = await asyncio.gather(*(loaders.find(Record, each) for each in getattr(parent, ids_attribute)))
        return [each for each in found if each]

    return strawberry.field(nodes, graphql_type=graphql_type, description=description)


def loaded_field(graphql_type: object, reader: Reader[str, object], description: str) -> Any:
    """A field for what `reader` gives for the parent's id."""

    async def loaded(parent: Parent[Record], info: Info) -> object:
        return await info.context.loaders.load(reader, parent.id)

    return strawberry.field(loaded, graphql_type=graphql_type, description=description)


def page_field(connection: object, listing: Listing[Any], description: str, **filters: Hashable) -> Any:
    """A field for one page of the parent's `listing`, with Relay's paging arguments."""

    async def page(parent: Parent[Record], info: Info, window: Window) -> Page[Any]:
        return await info.context.loaders.page(listing, parent.id, window, **filters)

    return paged(connection, description)(page)
