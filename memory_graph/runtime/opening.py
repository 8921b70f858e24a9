"""From settings to working services."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, closing, nullcontext, suppress
from functools import cache
from typing import TYPE_CHECKING

from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import Embedder, load_local_embedder
from memory_graph.llm.models import Models, RemoteEmbedder
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.model.errors import DiskFull, ModelError, StartupError
from memory_graph.model.jobs import Queued
from memory_graph.model.vectors import Vectors
from memory_graph.progress import Progress
from memory_graph.services import Clock, Services, system_clock
from memory_graph.settings import Settings
from memory_graph.store.database import Login, connect
from memory_graph.store.disk import MEGABYTE, Disk, using_the_reserve
from memory_graph.store.migrations import check_installation, migrate

if TYPE_CHECKING:
    from memory_graph.spans import Spans


def load_embedder(settings: Settings, progress: Progress) -> Embedder:
    """Blocks, and may download."""
    if settings.embedding_model in EMBEDDING_MODELS:
        return load_local_embedder(settings.embedding_model, cache_dir(), progress)
    return RemoteEmbedder(settings.embedding_model, Models(settings))


@asynccontextmanager
async def open_services(
    settings: Settings,
    login: Login,
    embedder: Embedder,
    trace_key: str,
    wake: Callable[[Queued], None],
    now: Clock = system_clock,
) -> AsyncIterator[Services]:
    try:  # Before the database records the model's name, which a typo would otherwise fix for good.
        await embedder.embed(["Rastro"])
    except ModelError as error:
        raise StartupError(f"RASTRO_EMBEDDING_MODEL cannot be used. {error}") from error
    async with connect(login, disk_of(settings, login)) as database:
        await migrate(database)
        await check_installation(database, trace_key.encode(), embedder.name)
        with suppress(DiskFull):  # The server can still be read from, and a later start marks them.
            async with using_the_reserve():
                await database.run("erasure/mark_interrupted")
        with _spans(settings) as spans:
            yield Services(settings, database, embedder, trace_key.encode(), wake, now, spans)


def disk_of(settings: Settings, login: Login) -> Disk | None:
    if settings.neo4j_disk and not settings.neo4j_disk.is_dir():
        raise StartupError(f"RASTRO_NEO4J_DISK must name a folder, and {settings.neo4j_disk} is not one.")
    folder = settings.neo4j_disk or login.folder
    return Disk(folder, settings.min_free_disk_megabytes * MEGABYTE) if folder else None


def _spans(settings: Settings) -> "AbstractContextManager[Spans | None]":
    """Opens the span exporter. With no address to send to, OpenTelemetry is not even imported."""
    if not settings.otlp_endpoint:
        return nullcontext()
    from memory_graph.spans import Spans

    headers = settings.otlp_headers.get_secret_value() if settings.otlp_headers else ""
    return closing(Spans(settings.otlp_endpoint, headers))


@asynccontextmanager
async def attach_services(
    settings: Settings, login: Login, trace_key: str, progress: Progress
) -> AsyncIterator[Services]:
    """Opens services for a command beside a server, whose sweeper finds any job that the command queues."""
    async with connect(login, disk_of(settings, login)) as database:
        await migrate(database)
        [found] = await database.run("store/read_format")
        settings = settings.model_copy(update={"embedding_model": found["model"] or settings.embedding_model})
        await check_installation(database, trace_key.encode(), settings.embedding_model)
        embedder = _EmbedderOnDemand(settings, progress)
        yield Services(settings, database, embedder, trace_key.encode(), wake=lambda job: None)


class _EmbedderOnDemand:
    """Loads the model when first used, since most commands embed nothing."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self.name = settings.embedding_model
        self._loaded = cache(lambda: load_embedder(settings, progress))

    async def embed(self, texts: Sequence[str]) -> Vectors:
        return await self._loaded().embed(texts)
