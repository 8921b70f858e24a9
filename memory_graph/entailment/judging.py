"""The entailment model. It is slow beside a turn, so only jobs and explicit requests ask it."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from memory_graph.local_models.catalogue import ENTAILMENT_MODEL
from memory_graph.local_models.inference import LoadedModel
from memory_graph.model.errors import EntailmentUnavailable, StartupError
from memory_graph.progress import Progress, silent

# One thread, so that however many jobs are judging, turns keep the other cores.
_THREAD = ThreadPoolExecutor(1, "entailment")


class Judgement(NamedTuple):
    """Two probabilities. What is left of 1 is for the premise saying nothing either way."""

    entails: float
    contradicts: float


class Entailment:
    """Its methods raise EntailmentUnavailable while the model cannot be loaded, and try again when next called."""

    def __init__(self, cache_folder: Path) -> None:
        self._cache_folder = cache_folder
        self._model: LoadedModel | None = None

    async def load(self, progress: Progress = silent) -> LoadedModel:
        """Loads the model, which is downloaded if this is the first time that it is needed."""
        if self._model is None:
            try:
                loading = _THREAD.submit(_load, self._cache_folder, progress)
                self._model = await asyncio.wrap_future(loading)
            except StartupError as error:
                raise EntailmentUnavailable(str(error)) from error
        return self._model

    async def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        """Judges each pair of premise and hypothesis."""
        return [await self.judge_one(*pair) for pair in pairs]

    async def judge_one(self, premise: str, hypothesis: str) -> Judgement:
        model = await self.load()
        running = _THREAD.submit(model.run, "probabilities", premise, hypothesis)
        entails, _, contradicts = await asyncio.wrap_future(running)
        return Judgement(float(entails), float(contradicts))


@cache
def _load(cache_folder: Path, progress: Progress) -> LoadedModel:
    return LoadedModel(ENTAILMENT_MODEL, cache_folder, progress)
