"""What every resolver is given."""

from functools import cached_property

import strawberry

from graph_api.loaders import Loaders
from memory_graph.services import Services


class Context:
    connection_params: object = None
    """A socket's `connection_init` payload. Strawberry sets it."""

    author = "admin"
    """Whom a change is recorded under."""

    def __init__(self, services: Services) -> None:
        self.services = services

    @cached_property
    def loaders(self) -> Loaders:
        return Loaders(self.services.database)


Info = strawberry.Info[Context, None]
