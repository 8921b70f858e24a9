"""Starts embedding the text that an operation recalls for, so that it overlaps with the operation's reads."""

import asyncio
from typing import Any

import graphql as gql

from graph_api.context import Context
from memory_graph.embedding.passages import prefetch

_RECALLING = {"recall": "query", "turnPrepare": "input", "chat": "input"}
"""Each field that recalls, and the argument that is its text, or holds it as `message`."""
_LONGEST = 2000


def find_recalled_for(
    document: gql.DocumentNode, operation: gql.OperationDefinitionNode
) -> gql.ValueNode | None:
    """Returns the first such argument in the operation or the fragments that it uses."""
    found: list[gql.ValueNode] = []

    class Finder(gql.Visitor):
        def enter_field(self, field: gql.FieldNode, *_: Any) -> None:
            wanted = _RECALLING.get(field.name.value)
            found.extend(each.value for each in field.arguments or () if each.name.value == wanted)

    gql.visit(gql.separate_operations(document)[operation.name.value if operation.name else ""], Finder())
    return next(iter(found), None)


async def start_embedding(
    context: Context, argument: gql.ValueNode | None, variables: dict[str, Any]
) -> None:
    """Leaves the embedding on the context, for the resolver to pass on."""
    value = argument and gql.value_from_ast_untyped(argument, variables)
    text = value.get("message") if isinstance(value, dict) else value
    context.recalls = isinstance(text, str)
    if isinstance(text, str) and text.strip() and len(text) <= _LONGEST:
        context.prefetched = prefetch(context.services.embed, text)
        await asyncio.sleep(0)  # Lets it reach its thread.
