"""The parts of a request that no ranking, prompt or extraction could do without, each measured alone."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from itertools import cycle
from statistics import median

from benchmarks.bare_turns import BareTurn, latest_turns
from benchmarks.harness import Client, Rastro, timed
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.embedding.passages import embed_passages
from memory_graph.progress import silent

_BARE_REQUEST = "{ viewer { role } }"


def bare_turns_a_second(rastro: Rastro, embedding_model: str, clients: int, seconds: float) -> float:
    """Embeds and commits the latest turns again, with no request, ranking, prompt or extraction."""
    embed = load_local_embedder(embedding_model, cache_dir(), silent).embed
    turns = cycle(latest_turns(rastro.bolt, 200))

    async def talk() -> int:
        taken = 0
        while time.monotonic() < started + seconds:
            turn = next(turns)
            await embed_passages(embed, [turn.message["text"]])
            turn_id = await asyncio.to_thread(turn.commit_opening)
            await embed_passages(embed, [turn.reply["text"]])
            await asyncio.to_thread(turn.commit_reply, turn_id)
            taken += 1
        return taken

    async def talk_together() -> int:
        return sum(await asyncio.gather(*(talk() for _ in range(clients))))

    started = time.monotonic()
    return asyncio.run(talk_together()) / (time.monotonic() - started)


class Floors:
    def __init__(self, rastro: Rastro, client: Client, embedding_model: str) -> None:
        self._bolt, self._client = rastro.bolt, client
        self._embedder = load_local_embedder(embedding_model, cache_dir(), silent)
        self.times: dict[str, list[float]] = defaultdict(list)

    def sample(self, turn_ids: Sequence[str]) -> None:
        """Times each part once for each of these turns, with its own text and records."""
        with closing(asyncio.new_event_loop()) as loop:
            for turn in BareTurn.read(self._bolt, turn_ids):
                embedding = self._embedder.embed([turn.message["text"]])
                self.times["request"].append(timed(self._client, _BARE_REQUEST)[0])
                self.times["embedding"].append(timed(loop.run_until_complete, embedding)[0])
                self.times["commit"].append(timed(turn.commit_opening)[0])

    @property
    def of_recall(self) -> float:
        return median(self.times["request"]) + median(self.times["embedding"])

    @property
    def of_a_turn(self) -> float:
        return self.of_recall + median(self.times["commit"])

    def __str__(self) -> str:
        return ", ".join(f"a bare {part} {median(times):.1f} ms" for part, times in self.times.items())
