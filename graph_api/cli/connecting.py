"""How a command finds the database and the keys: in the settings, or else through the data folder."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic import SecretStr

from graph_api.cli.terminal import progress
from memory_graph.data_folder import DataFolder, default_data_dir
from memory_graph.model.errors import StartupError
from memory_graph.model.ids import kind_of
from memory_graph.owners.agents import find_agent
from memory_graph.runtime.opening import attach_services
from memory_graph.services import Services
from memory_graph.settings import Settings
from memory_graph.store.database import Login
from memory_graph.store.embedded import Supervisor, embedded_neo4j

T = TypeVar("T")


def folder_of(settings: Settings) -> DataFolder:
    return DataFolder(settings.data_dir or default_data_dir())


def secret(settings: Settings, name: str) -> str:
    return _reveal(getattr(settings, name)) or folder_of(settings).secret(name)


def running_database(settings: Settings) -> Login | None:
    """Returns the login of the external Neo4j, or else of the one that the data folder's server is using."""
    if settings.neo4j_uri:
        if (password := _reveal(settings.neo4j_password)) is None:
            raise StartupError("RASTRO_NEO4J_URI is set, so RASTRO_NEO4J_PASSWORD is needed too.")
        return Login(settings.neo4j_uri, settings.neo4j_user, password)
    folder = folder_of(settings)
    if server := folder.running():
        files = folder.neo4j_data if folder.has_database else None
        return Login(server.neo4j_uri, server.neo4j_user, secret(settings, "neo4j_password"), files)
    return None


@contextmanager
def own_database(settings: Settings, supervisor: Supervisor | None = None) -> Iterator[Login]:
    """Yields the external Neo4j, or else starts the embedded one. The caller has claimed the data folder."""
    if settings.neo4j_uri and (login := running_database(settings)):
        yield login
        return
    password, port = _reveal(settings.neo4j_password), settings.bolt_port
    with embedded_neo4j(
        folder_of(settings), password=password, bolt_port=port, progress=progress, supervisor=supervisor
    ) as login:
        yield login


@contextmanager
def any_database(settings: Settings, *, may_create: bool = False) -> Iterator[Login]:
    """Yields the running database, or else starts the embedded one for the length of the block."""
    if login := running_database(settings):
        yield login
        return
    folder = folder_of(settings)
    if not may_create:
        folder.check_has_database()
    with folder.claim(), own_database(settings) as login:
        yield login


def with_services(
    settings: Settings, work: Callable[[Services], Awaitable[T]], *, may_create: bool = False
) -> T:
    """Runs `work` to its end on the installation's services, and returns its result."""
    with any_database(settings, may_create=may_create) as login:
        return on_database(settings, login, work)


def on_database(settings: Settings, login: Login, work: Callable[[Services], Awaitable[T]]) -> T:
    async def run() -> T:
        async with attach_services(settings, login, secret(settings, "trace_key"), progress) as services:
            return await work(services)

    return asyncio.run(run())


async def agent_id_of(services: Services, given: str | None) -> str | None:
    """Returns the id that `--agent` names. An id is taken as it is, since it may be that of an erased agent."""
    if given is None or kind_of(given) == "agent":
        return given
    return (await find_agent(services.database, given, "--agent")).id


def _reveal(hidden: SecretStr | None) -> str | None:
    return hidden.get_secret_value() if hidden else None
