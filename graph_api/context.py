"""What every resolver is given."""

from functools import cached_property

import strawberry

from graph_api.limits import RateLimiter
from graph_api.loaders import Loaders
from memory_graph.embedding.passages import Prefetched
from memory_graph.model.errors import Refusal
from memory_graph.model.keys import ApiKey
from memory_graph.services import Services


class Context:
    key: ApiKey
    """The caller's. A socket has none until its `connection_init` is accepted, and runs nothing before that."""

    connection_params: object = None
    """A socket's `connection_init` payload. Strawberry sets it."""

    recalls = False
    """The operation recalls for some text."""

    prefetched: Prefetched | None = None
    """That text's embedding, if it was started ahead of the resolvers."""

    refusal: Refusal | None = None
    """What each of the operation's mutations answers, if its variables are past a limit."""

    def __init__(self, services: Services, rate_limiter: RateLimiter, key: ApiKey | None) -> None:
        self.services = services
        self.rate_limiter = rate_limiter
        if key:
            self.key = key

    @property
    def author(self) -> str:
        """Whom a change is recorded under."""
        return self.key.id

    @cached_property
    def loaders(self) -> Loaders:
        return Loaders(self.services.database)


Info = strawberry.Info[Context, None]
