"""The entailment model. It is slow beside a turn, so only jobs and explicit requests ask it."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from memory_graph.local_models.catalogue import ENTAILMENT_MODEL, USES_ADAPTER
from memory_graph.local_models.inference import LoadedModel
from memory_graph.local_models.packing import Packed, as_written, pack
from memory_graph.model.errors import EntailmentUnavailable, StartupError
from memory_graph.progress import Progress, silent

# One thread, so that however many jobs are judging, turns keep the other cores.
_THREAD = ThreadPoolExecutor(1, "entailment")
_Adapter = dict[str, NDArray[np.float32]]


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
        return await asyncio.wrap_future(_THREAD.submit(_of_a_pair, await self.load(), premise, hypothesis))

    async def judge_uses(self, premise: str, memories: Sequence[str]) -> list[Judgement]:
        """Judges in one reading whether the reply that ends the premise draws on each memory, or goes against it."""
        return await asyncio.wrap_future(_THREAD.submit(_of_uses, await self.load(), premise, memories))


def _of_a_pair(model: LoadedModel, premise: str, hypothesis: str) -> Judgement:
    [judgement] = _judgements(model, as_written(model.tokenise(premise, hypothesis)), {})
    return judgement


def _of_uses(model: LoadedModel, premise: str, memories: Sequence[str]) -> list[Judgement]:
    shared, *hypotheses = (model.tokenise(text, bare=True) for text in (premise, *memories))
    return _judgements(model, pack(shared, hypotheses), _uses_adapter())


def _judgements(model: LoadedModel, inputs: Packed, adapter: _Adapter) -> list[Judgement]:
    rows = model.infer("probabilities", {**inputs._asdict(), **adapter})
    return [Judgement(float(entails), float(contradicts)) for entails, _, contradicts in rows]


@cache
def _uses_adapter() -> _Adapter:
    return {name: factor.astype(np.float32) for name, factor in load_file(USES_ADAPTER).items()}


@cache
def _load(cache_folder: Path, progress: Progress) -> LoadedModel:
    return LoadedModel(ENTAILMENT_MODEL, cache_folder, progress)
