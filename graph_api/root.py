"""The schema, put together."""

from collections.abc import AsyncGenerator, Awaitable
from contextlib import aclosing
from copy import copy
from typing import Any, TypeGuard

import graphql as gql
import strawberry
from strawberry.types.execution import ExecutionResult, PreExecutionError

from graph_api.admission import Admitted, InvalidQuery, UseAdmitted, admit
from graph_api.context import Context
from graph_api.field_errors import ExplainFailures, explained
from graph_api.guards import guard
from graph_api.limits import without_long_lists
from graph_api.prefetching import start_embedding
from graph_api.request_errors import RequestError
from graph_api.resolvers.adding import AddingMutations
from graph_api.resolvers.agents import AgentMutations, AgentQueries
from graph_api.resolvers.claims import ClaimMutations
from graph_api.resolvers.doubts import DoubtMutations
from graph_api.resolvers.erasure import ErasureMutations, ErasureQueries
from graph_api.resolvers.jobs import JobMutations, JobSubscriptions
from graph_api.resolvers.keys import KeyMutations, KeyQueries
from graph_api.resolvers.memories import MemoryMutations, MemoryQueries, MemorySubscriptions
from graph_api.resolvers.nodes import NodeQueries
from graph_api.resolvers.notes import NoteMutations
from graph_api.resolvers.own_memory import OwnMemoryMutations
from graph_api.resolvers.replays import ReplayMutations
from graph_api.resolvers.reviews import ReviewMutations
from graph_api.resolvers.sessions import SessionMutations, SessionQueries
from graph_api.resolvers.turns import TurnMutations, TurnQueries, TurnSubscriptions
from graph_api.resolvers.users import UserMutations, UserQueries
from graph_api.resolvers.webhooks import WebhookMutations


@strawberry.type(description="Reads. An unknown id gives null.")
class Query(
    ErasureQueries,
    KeyQueries,
    MemoryQueries,
    TurnQueries,
    SessionQueries,
    UserQueries,
    AgentQueries,
    NodeQueries,
):
    pass


@strawberry.type(description="Changes. A refused one says why in `userErrors`.")
class Mutation(
    ErasureMutations,
    WebhookMutations,
    KeyMutations,
    ReplayMutations,
    JobMutations,
    ClaimMutations,
    DoubtMutations,
    ReviewMutations,
    NoteMutations,
    OwnMemoryMutations,
    AddingMutations,
    MemoryMutations,
    TurnMutations,
    SessionMutations,
    UserMutations,
    AgentMutations,
):
    pass


@strawberry.type(description="Streams, over graphql-transport-ws, with the key in `connection_init`.")
class Subscription(JobSubscriptions, MemorySubscriptions, TurnSubscriptions):
    pass


class _Schema(strawberry.Schema):
    """Runs nothing that has not been admitted."""

    async def execute(  # type: ignore[override]
        self,
        query: str,
        variable_values: dict[str, Any] | None,
        context_value: Any,
        operation_name: str | None = None,
    ) -> ExecutionResult:
        try:
            admitted = admit(self._schema, context_value, query, variable_values or {}, operation_name)
            if admitted.kind == gql.OperationType.SUBSCRIPTION:
                raise RequestError(
                    400, "INVALID", "A subscription needs a WebSocket, with graphql-transport-ws."
                )
        except (InvalidQuery, RequestError) as refusal:
            return _refused(refusal)
        variable_values = _within_limits(admitted, variable_values, context_value)
        await start_embedding(context_value, admitted.recalled_for, variable_values or {})
        result = await self._run(admitted, variable_values, context_value, operation_name)
        return ExecutionResult(result.data, result.errors and list(map(explained, result.errors)))

    async def _run(
        self, admitted: Admitted, variables: dict[str, Any] | None, context: Context, name: str | None
    ) -> gql.ExecutionResult:
        """Strawberry's own way adds half a millisecond, for steps that admission has taken already."""
        try:
            result = gql.execute(
                self._schema, admitted.document, None, context, variables, name, is_awaitable=_is_awaitable
            )
            return await result if isinstance(result, Awaitable) else result
        except Exception as error:
            return gql.ExecutionResult(None, [gql.located_error(error)])

    async def stream(  # type: ignore[override]
        self,
        query: str,
        variable_values: dict[str, Any] | None,
        context_value: Any,
        root_value: None,
        operation_name: str | None,
    ) -> AsyncGenerator[Any, None]:
        run, key, rate_limiter = super().stream, context_value.key, context_value.rate_limiter

        async def results() -> AsyncGenerator[Any, None]:
            try:
                rate_limiter.take_request(key)
                admitted = admit(self._schema, context_value, query, variable_values or {}, operation_name)
                context = copy(context_value)  # The socket's other operations share the original.
                variables = _within_limits(admitted, variable_values, context)
                with rate_limiter.subscription(key):
                    source = await run(
                        query, variables, context, None, operation_name, {"admitted": admitted}
                    )
                    async with aclosing(source):
                        async for result in source:
                            yield result
            except (InvalidQuery, RequestError) as refusal:
                yield _refused(refusal)

        return results()

    def process_errors(self, *_: Any, **__: Any) -> None:
        """Logs nothing. Strawberry would log each error with the query, which holds what users said."""


def _is_awaitable(value: object) -> TypeGuard[Awaitable[Any]]:
    """The library looks for an attribute, which a Pydantic record is slow to deny."""
    return isinstance(value, Awaitable)


def _within_limits(
    admitted: Admitted, variables: dict[str, Any] | None, context: Context
) -> dict[str, Any] | None:
    if variables and admitted.kind == gql.OperationType.MUTATION:
        variables, context.refusal = without_long_lists(variables, context.services.settings)
    return variables


def _refused(refusal: InvalidQuery | RequestError) -> PreExecutionError:
    return PreExecutionError(
        None, refusal.errors if isinstance(refusal, InvalidQuery) else [refusal.as_error()]
    )


schema = _Schema(Query, Mutation, Subscription, extensions=[UseAdmitted, ExplainFailures])
guard(schema._schema)
