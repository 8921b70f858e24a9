"""Holds each key to its own ids, and to the mutations of its role.

An id that a key may not reach is swapped for one that names nothing before any resolver sees it. So the answer
is the one that an unknown id gets, and no resolver can forget to check.
"""

from collections.abc import Callable
from functools import cache
from inspect import isawaitable
from typing import Any

import graphql as gql

from graph_api.auth import forbidden
from graph_api.context import Context
from graph_api.permissions import role_for
from graph_api.schema.payloads import Outcome, UserError
from memory_graph.model.errors import ErrorCode
from memory_graph.model.ids import kind_of

Resolver = Callable[..., Any]


def guard(schema: gql.GraphQLSchema) -> None:
    for kind in schema.type_map.values():
        for name, field in kind.fields.items() if isinstance(kind, gql.GraphQLObjectType) else ():
            entry = "subscribe" if kind is schema.subscription_type else "resolve"
            if any(holds_ids(argument.type) for argument in field.args.values()):
                setattr(field, entry, _hiding_others(getattr(field, entry), field))
            if kind is schema.mutation_type:
                field.resolve = _for_role(getattr(field, entry), name)


@cache
def holds_ids(kind: gql.GraphQLInputType) -> bool:
    named = gql.get_named_type(kind)
    if isinstance(named, gql.GraphQLInputObjectType):
        return any(holds_ids(field.type) for field in named.fields.values())
    return named.name == "ID"


def _with_ids(value: Any, kind: gql.GraphQLInputType, change: Callable[[str], object]) -> Any:
    if value is None or not holds_ids(kind):
        return value
    if isinstance(value, list):
        return [_with_ids(each, kind, change) for each in value]
    if isinstance(named := gql.get_named_type(kind), gql.GraphQLInputObjectType):
        return {name: _with_ids(each, named.fields[name].type, change) for name, each in value.items()}
    return change(value)


def _hiding_others(resolve: Resolver, field: gql.GraphQLField) -> Resolver:
    def changed(arguments: dict[str, Any], change: Callable[[str], object]) -> dict[str, Any]:
        return {name: _with_ids(value, field.args[name].type, change) for name, value in arguments.items()}

    async def within_reach(source: Any, info: "gql.GraphQLResolveInfo[Context]", **arguments: Any) -> Any:
        context = info.context
        ids: set[str] = set()
        changed(arguments, ids.add)
        if hidden := await context.services.scopes.out_of_reach(context.key, ids):
            arguments = changed(arguments, lambda each: f"{kind_of(each)}_" if each in hidden else each)
        result = resolve(source, info, **arguments)
        return await result if isawaitable(result) else result

    return within_reach


def _for_role(resolve: Resolver, name: str) -> Resolver:
    needed = role_for("Mutation", name)

    def if_allowed(source: Any, info: "gql.GraphQLResolveInfo[Context]", **arguments: Any) -> Any:
        held = info.context.key.role
        if held.covers(needed):
            return resolve(source, info, **arguments)
        message = forbidden(f"`{name}`", needed, held).message
        return Outcome(None, [UserError(code=ErrorCode.FORBIDDEN, field=None, message=message)])

    return if_allowed
