"""What the domain's functions work with. One is made for each process and passed in."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from memory_graph.cache.keyring import Keyring
from memory_graph.cache.positions import PositionCache
from memory_graph.cache.scopes import Scopes
from memory_graph.cache.working_sets import WorkingSets
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.caching import RecentVectors
from memory_graph.embedding.embedders import Embedder
from memory_graph.entailment.judging import Entailment
from memory_graph.llm.models import Models
from memory_graph.metrics import Metrics
from memory_graph.model.conversations import Agent
from memory_graph.model.errors import ErrorCode, ModelError, Refusal
from memory_graph.model.jobs import Queued
from memory_graph.model.vectors import Vectors
from memory_graph.rules.candidates import Proposal
from memory_graph.settings import RULES, Settings
from memory_graph.store.database import Database

if TYPE_CHECKING:
    from memory_graph.spans import Spans

T = TypeVar("T")
Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass
class Services:
    settings: Settings
    database: Database
    embedder: Embedder
    trace_key: bytes = field(repr=False)
    wake: Callable[[Queued], None]
    """Tells a worker about a job that was just committed. If the word is lost, the sweeper sends it again."""
    now: Clock = system_clock
    spans: "Spans | None" = None

    def __post_init__(self) -> None:
        self.models = Models(self.settings)
        self.entailment = Entailment(cache_dir())
        self.working_sets = WorkingSets(self.database, self.settings)
        self.positions = PositionCache()
        self.recent_vectors = RecentVectors()
        self.read_ahead: dict[str, dict[str, Proposal]] = {}
        """What a model has proposed for turns whose jobs have yet to run, by owner and turn."""
        self.keyring = Keyring(self.database)
        self.scopes = Scopes(self.database)
        self.metrics = Metrics()
        self.metrics.cache.set_function(lambda: self.working_sets.nbytes)
        if disk := self.database.disk:
            self.metrics.watch_disk(lambda: disk.free_bytes, lambda: disk.is_full)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._detached: set[asyncio.Task[Any]] = set()

    def chat_model(self, agent: Agent) -> str | None:
        return agent.model or self.settings.model

    def background_model(self, agent: Agent) -> str | None:
        """Returns the model for the agent's jobs, or None for the rule engine."""
        model = self.settings.extraction_model or self.chat_model(agent)
        return None if model == RULES else model

    def lease_end(self) -> datetime:
        """Returns when work that begins now counts as abandoned, unless its lease is renewed."""
        return self.now() + timedelta(seconds=self.settings.job_lease_seconds)

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """Embeds for a request, which is refused if the model fails."""
        try:
            with self.metrics.stage("embed"):
                return await self.embedder.embed(texts)
        except ModelError as error:
            raise Refusal(ErrorCode.MODEL_FAILED, f"{error} Nothing was stored.") from error

    def queue_for(self, key: str) -> asyncio.Lock:
        """Lines up this process's writers, which would otherwise win and lose in the database."""
        return self._locks.setdefault(key, asyncio.Lock())

    def detach(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Starts work that must finish even if the caller who asked for it goes away."""
        task = asyncio.create_task(work)
        self._detached.add(task)
        task.add_done_callback(self._detached.discard)
        return task

    async def drain(self, seconds: float) -> None:
        """Gives detached work some time to finish, and cancels the rest."""
        if self._detached:
            _, unfinished = await asyncio.wait(self._detached, timeout=seconds)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)
