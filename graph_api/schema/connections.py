"""Relay connections over keyset pages."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, NamedTuple, TypeVar

import strawberry
from strawberry import Parent
from strawberry.annotation import StrawberryAnnotation
from strawberry.extensions import FieldExtension
from strawberry.types.arguments import StrawberryArgument
from strawberry.types.field import StrawberryField

from graph_api.schema.common import described
from memory_graph.store.paging import LARGEST_PAGE, USUAL_PAGE, Page, Window

T = TypeVar("T")

_ARGUMENTS = (
    ("first", int, USUAL_PAGE, f"How many to take from the start, {LARGEST_PAGE} at most."),
    ("after", str | None, strawberry.UNSET, "Start after this cursor."),
    ("last", int | None, strawberry.UNSET, "How many to take from the end, in place of `first`."),
    ("before", str | None, strawberry.UNSET, "End before this cursor."),
)


class _Pair(NamedTuple):
    cursor: str
    node: object


@strawberry.type(description="Where a page lies in its list.")
class PageInfo:
    has_next_page: bool = described("Whether items follow this page.")
    has_previous_page: bool = described("Whether items come before this page.")

    @strawberry.field(description="The first item's cursor, for `before`.")
    @staticmethod
    def start_cursor(page: Parent[Page[Any]]) -> str | None:
        return page.cursors[0] if page.cursors else None

    @strawberry.field(description="The last item's cursor, for `after`.")
    @staticmethod
    def end_cursor(page: Parent[Page[Any]]) -> str | None:
        return page.cursors[-1] if page.cursors else None


@strawberry.type(description="An item with its cursor.")
class Edge(Generic[T]):
    cursor: str = described("The item's place in the list, which holds as the list changes.")
    node: T = described("The item.")


@strawberry.type(description="One page of a list.")
class Connection(Generic[T]):
    nodes: list[T] = described("The page's items.")
    total_count: int = described("How many items the whole list has.")

    @strawberry.field(graphql_type=list[Edge[T]], description="The page's items, with their cursors.")
    @staticmethod
    def edges(page: Parent[Page[Any]]) -> list[_Pair]:
        return list(map(_Pair, page.cursors, page.nodes))

    @strawberry.field(graphql_type=PageInfo, description="Where the page lies.")
    @staticmethod
    def page_info(page: Parent[Page[Any]]) -> object:
        return page


class _Paging(FieldExtension):
    def apply(self, field: StrawberryField) -> None:
        paging = [
            StrawberryArgument(name, None, StrawberryAnnotation(kind), description=says, default=default)
            for name, kind, default, says in _ARGUMENTS
        ]
        taken = {"window", *(argument.python_name for argument in paging)}
        field.arguments = [*(each for each in field.arguments if each.python_name not in taken), *paging]

    async def resolve_async(
        self, next_: Callable[..., Awaitable[Any]], source: Any, info: Any, **arguments: Any
    ) -> Any:
        window = Window(**{name: arguments.pop(name) for name, *_ in _ARGUMENTS if name in arguments})
        return await next_(source, info, window=window, **arguments)


def paged(connection: object, description: str) -> Any:
    """A field with Relay's four arguments, which its resolver gets as one `window`."""
    return strawberry.field(graphql_type=connection, description=description, extensions=[_Paging()])
