"""The schema, put together."""

from typing import Any

import strawberry
from strawberry.extensions import ParserCache, ValidationCache

from graph_api.failures import ExplainFailures
from graph_api.resolvers.agents import AgentMutations, AgentQueries
from graph_api.resolvers.jobs import JobMutations, JobSubscriptions
from graph_api.resolvers.memories import MemoryMutations, MemoryQueries, MemorySubscriptions
from graph_api.resolvers.nodes import NodeQueries
from graph_api.resolvers.notes import NoteMutations
from graph_api.resolvers.reviews import ReviewMutations
from graph_api.resolvers.sessions import SessionMutations, SessionQueries
from graph_api.resolvers.turns import TurnMutations, TurnQueries, TurnSubscriptions
from graph_api.resolvers.users import UserMutations, UserQueries


@strawberry.type(description="Reads. An unknown id gives null.")
class Query(MemoryQueries, TurnQueries, SessionQueries, UserQueries, AgentQueries, NodeQueries):
    pass


@strawberry.type(description="Changes. A refused one says why in `userErrors`.")
class Mutation(
    JobMutations,
    ReviewMutations,
    NoteMutations,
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
    def process_errors(self, *_: Any, **__: Any) -> None:
        """Strawberry would log each error with the query, which holds what users said."""


schema = _Schema(Query, Mutation, Subscription, extensions=[ParserCache, ValidationCache, ExplainFailures])
