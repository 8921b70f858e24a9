"""What the schema's types share."""

from datetime import datetime
from typing import Annotated, Any, TypeVar

import strawberry

from memory_graph.model.ids import kind_of

T = TypeVar("T")

_TYPE_OF_KIND = {"summary": "SessionSummary", "key": "ApiKey"}


AsOf = Annotated[
    datetime | None,
    strawberry.argument(
        "As it stood then, by when changes were recorded. Its links, such as sources, are today's."
    ),
]


def described(description: str, **options: Any) -> Any:
    """A field that is read straight off the record."""
    return strawberry.field(description=description, **options)


def or_none(value: T) -> T | None:
    """Returns None for an argument that was left out, where that means the same as null."""
    return None if value is strawberry.UNSET else value


def given(details: object) -> dict[str, Any]:
    """The fields of an input that the caller sent, null included."""
    return {name: value for name, value in vars(details).items() if value is not strawberry.UNSET}


@strawberry.interface(description="Anything that `node` can find.")
class Node:
    id: strawberry.ID = described("Opaque, prefixed by kind, and equal to the node's `id` in Neo4j.")

    @classmethod
    def resolve_type(cls, record: Any, *_: Any) -> str:
        kind = kind_of(record.id)
        return _TYPE_OF_KIND.get(kind, kind.capitalize())

    @classmethod
    def is_type_of(cls, *_: Any) -> bool:
        return True
