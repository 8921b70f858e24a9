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
from graph_api.logs import add_log_fields
from graph_api.prefetching import find_recalled_for
from graph_api.query_shape import QueryAnalyser
from graph_api.request_errors import RequestError
from memory_graph.model.vocabulary import KeyRole
from memory_graph.store.paging import LARGEST_PAGE

Sizes = tuple[tuple[str, int | None], ...]

_LONGEST_CACHED = 10_000
_NAME = re.compile(r"\w+")


class InvalidQuery(Exception):
    """A query that does not parse, or that the schema's validation refuses."""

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
    """Returns the parsed operation if this key may run it, and otherwise raises the reason."""
    settings, key = context.services.settings, context.key
    if len(query) > settings.max_query_chars:
        problem = f"The query has {len(query):,} characters"
        raise too_large(problem, "max_query_chars", settings.max_query_chars, "Send long values as variables")
    cost = limit_for(key, settings, "max_query_cost", "max_end_user_query_cost")
    limits = _Limits(settings.max_query_tokens, settings.max_query_depth, settings.max_query_aliases, cost)
    sizes = _sizes(query, variables)
    check = _check_cached if len(query) <= _LONGEST_CACHED else _check
    try:
        admitted = check(schema, query, name, key.role, sizes, limits)
    except RecursionError:
        raise _too_deep("The query is nested too deeply", limits) from None
    add_log_fields(operation=admitted.first_field)
    return admitted


def _sizes(query: str, variables: Mapping[str, Any]) -> Sizes:
    """Returns the variables that could be a page's size. A null is kept, since it overrides a default."""
    numbers = {
        name: v for name, v in variables.items() if v is None or (isinstance(v, int | float) and v == v)
    }
    used = (
        [(name, numbers[name]) for name in sorted(numbers.keys() & _NAME.findall(query))] if numbers else []
    )
    return tuple((name, None if n is None else int(min(max(n, 0), LARGEST_PAGE))) for name, n in used)


def _check(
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
        raise RequestError(
            400, "INVALID", "Give `operationName`, and the name of one operation in the query."
        )
    analyser = QueryAnalyser(schema, document, role, dict(sizes))
    shape = analyser.operation(operation)
    if shape.depth > limits.depth:
        raise _too_deep(f"The query has a depth of {shape.depth}", limits)
    if shape.aliases + analyser.aliases_elsewhere(operation) > limits.aliases:
        problem = "The query has too many aliases and repeated fields"
        raise too_large(problem, "max_query_aliases", limits.aliases, "Split it")
    if shape.forbidden:
        raise forbidden(f"`{shape.forbidden[0]}`", shape.forbidden[1], role)
    if shape.cost > limits.cost[1]:
        problem = f"The query has a cost of {shape.cost:,}, the objects that its pages could hold"
        raise too_large(problem, *limits.cost, "Ask for smaller pages with `first`")
    if errors := gql.validate(schema, document):
        raise InvalidQuery(errors)
    first = operation.selection_set.selections[0]
    first_field = first.name.value if isinstance(first, gql.FieldNode) else "..."
    return Admitted(document, operation.operation, first_field, find_recalled_for(document, operation))


_check_cached = lru_cache(maxsize=256)(_check)
"""Remembers the queries that passed. A refusal is an exception, so it takes up no memory."""


def _parse(query: str, limits: _Limits) -> gql.DocumentNode:
    try:
        return gql.parse(query, max_tokens=limits.tokens)
    except gql.GraphQLSyntaxError as error:
        if "nested too deeply" in error.message:
            raise RecursionError from None
        if f"more than {limits.tokens} tokens" not in error.message:
            raise InvalidQuery([error]) from None
    problem = "The query has too many tokens (fields, aliases and values)"
    raise too_large(problem, "max_query_tokens", limits.tokens, "Send long lists as variables")


def _too_deep(problem: str, limits: _Limits) -> RequestError:
    return too_large(problem, "max_query_depth", limits.depth, "Split it")


class UseAdmitted(SchemaExtension):
    """Hands Strawberry the document that was admitted, so that it is not parsed or validated again."""

    def on_parse(self) -> Iterator[None]:
        execution = self.execution_context
        assert execution.operation_extensions
        execution.graphql_document = execution.operation_extensions["admitted"].document
        execution.pre_execution_errors = []
        yield
