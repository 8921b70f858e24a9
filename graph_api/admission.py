"""Decides whether an operation may run at all: its size, the key's role, and then whether it is valid."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import graphql as gql
from strawberry.extensions import SchemaExtension

from graph_api.auth import forbidden
from graph_api.context import Context
from graph_api.limits import limit_for, too_large
from graph_api.logs import note
from graph_api.prefetching import find_recalled_for
from graph_api.query_shape import Measure
from graph_api.request_errors import TurnedAway
from memory_graph.model.vocabulary import KeyRole
from memory_graph.store.paging import LARGEST_PAGE

Sizes = tuple[tuple[str, int | None], ...]

_LONGEST_KEPT = 10_000
_NAME = re.compile(r"\w+")


class Invalid(Exception):
    def __init__(self, errors: list[gql.GraphQLError]) -> None:
        self.errors = errors


@dataclass(frozen=True)
class Admitted:
    document: gql.DocumentNode
    kind: gql.OperationType
    first_field: str
    recalled_for: gql.ValueNode | None


@dataclass(frozen=True)
class _Limits:
    tokens: int
    depth: int
    aliases: int
    cost: tuple[str, int]


def admit(
    schema: gql.GraphQLSchema, context: Context, query: str, variables: Mapping[str, Any], name: str | None
) -> Admitted:
    settings, key = context.services.settings, context.key
    if len(query) > settings.max_query_chars:
        fault = f"The query has {len(query):,} characters"
        raise too_large(fault, "max_query_chars", settings.max_query_chars, "Send long values as variables")
    cost = limit_for(key, settings, "max_query_cost", "max_end_user_query_cost")
    limits = _Limits(settings.max_query_tokens, settings.max_query_depth, settings.max_query_aliases, cost)
    sizes = _sizes(query, variables)
    judge = _judge_once if len(query) <= _LONGEST_KEPT else _judge
    try:
        admitted = judge(schema, query, name, key.role, sizes, limits)
    except RecursionError:
        raise _too_deep("The query is nested too deeply", limits) from None
    note(operation=admitted.first_field)
    return admitted


def _sizes(query: str, variables: Mapping[str, Any]) -> Sizes:
    """The variables that could be a page's size. A null is kept, since it overrides a default."""
    numbers = {
        name: v for name, v in variables.items() if v is None or (isinstance(v, int | float) and v == v)
    }
    used = (
        [(name, numbers[name]) for name in sorted(numbers.keys() & _NAME.findall(query))] if numbers else []
    )
    return tuple((name, None if n is None else int(min(max(n, 0), LARGEST_PAGE))) for name, n in used)


def _judge(
    schema: gql.GraphQLSchema,
    query: str,
    name: str | None,
    role: KeyRole,
    sizes: Sizes,
    limits: _Limits,
) -> Admitted:
    document = _parse(query, limits)
    operation = gql.get_operation_ast(document, name)
    if operation is None:
        raise TurnedAway(400, "INVALID", "Give `operationName`, and the name of one operation in the query.")
    measure = Measure(schema, document, role, dict(sizes))
    shape = measure.operation(operation)
    if shape.depth > limits.depth:
        raise _too_deep(f"The query has a depth of {shape.depth}", limits)
    if shape.aliases + measure.aliases_elsewhere(operation) > limits.aliases:
        fault = "The query has too many aliases and repeated fields"
        raise too_large(fault, "max_query_aliases", limits.aliases, "Split it")
    if shape.forbidden:
        raise forbidden(f"`{shape.forbidden[0]}`", shape.forbidden[1], role)
    if shape.cost > limits.cost[1]:
        fault = f"The query has a cost of {shape.cost:,}, the objects that its pages could hold"
        raise too_large(fault, *limits.cost, "Ask for smaller pages with `first`")
    if errors := gql.validate(schema, document):
        raise Invalid(errors)
    first = operation.selection_set.selections[0]
    first_field = first.name.value if isinstance(first, gql.FieldNode) else "..."
    return Admitted(document, operation.operation, first_field, find_recalled_for(document, operation))


_judge_once = lru_cache(maxsize=256)(_judge)
"""A refusal is an exception, so only what was admitted takes up memory."""


def _parse(query: str, limits: _Limits) -> gql.DocumentNode:
    try:
        return gql.parse(query, max_tokens=limits.tokens)
    except gql.GraphQLSyntaxError as error:
        if "nested too deeply" in error.message:
            raise RecursionError from None
        if f"more than {limits.tokens} tokens" not in error.message:
            raise Invalid([error]) from None
    fault = "The query has too many tokens (fields, aliases and values)"
    raise too_large(fault, "max_query_tokens", limits.tokens, "Send long lists as variables")


def _too_deep(fault: str, limits: _Limits) -> TurnedAway:
    return too_large(fault, "max_query_depth", limits.depth, "Split it")


class UseAdmitted(SchemaExtension):
    """Hands Strawberry the document that was admitted, so that it is not parsed or validated again."""

    def on_parse(self) -> Iterator[None]:
        execution = self.execution_context
        assert execution.operation_extensions
        execution.graphql_document = execution.operation_extensions["admitted"].document
        execution.pre_execution_errors = []
        yield
