"""This checkout against another, side by side: the start, recall, turns, a cold user, and turns under load.

    git worktree add /tmp/released COMMIT
    python -m benchmarks.against_release PATH/TO/locomo.json /tmp/released

Both run on this environment's packages, each with its own Neo4j and its own copy of one store. They take turns, so
that drift falls on both. `--store FOLDER` keeps that store for another run, since making it takes minutes.
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import typer

from benchmarks.floors import bare_turns_a_second
from benchmarks.harness import TEN_HITS, Rastro, machine, running_rastro, timed
from benchmarks.locomo import load_conversations
from benchmarks.side_by_side import LARGE_USER, USERS, copy_store, make_store

_TURNS_IN_A_SESSION = 10
_ZONES = ("Europe/Madrid", "America/Lima", "Asia/Tokyo", "Africa/Cairo", "UTC")
_USER = "query ($id: ID!, $user: String!) { agent(id: $id) { user(externalId: $user) { id } } }"
_SET_ZONE = (
    "mutation ($id: ID!, $zone: String) { userUpdate(id: $id, input: {timeZone: $zone}) { user { id } } }"
)

_SET_USES = (
    "mutation ($id: ID!, $on: Boolean) { agentUpdate(id: $id, input: {findsUses: $on}) { agent { id } } }"
)


class _Side:
    def __init__(self, rastro: Rastro, key: str, agent_id: str) -> None:
        self._rastro, self._key, self._agent_id = rastro, key, agent_id
        self._client = rastro.client(key)
        self.figures: dict[str, list[float]] = defaultdict(list)

    def first_turn(self, question: str) -> None:
        """Times all that a client sends for one turn."""
        started = time.perf_counter()
        session_id = self._client.start_session(self._agent_id, USERS[0], "TEST")
        self._client.complete(self._client.prepare(session_id, question)["id"], "I do remember that.")
        self.figures["a session's first turn, ms"].append((time.perf_counter() - started) * 1000)

    def ask(self, questions: Sequence[str]) -> None:
        client, times, user_id = self._client, self.figures, self._id_of(USERS[0])
        self.first_turn(questions[0])
        session_id = client.start_session(self._agent_id, USERS[0], "TEST")
        for question in questions:
            times["recall, ms"].append(timed(client, TEN_HITS, id=user_id, text=question)[0])
            took, turn = timed(client.prepare, session_id, question)
            times["turnPrepare, ms"].append(took)
            times["turnComplete, ms"].append(timed(client.complete, turn["id"], "I do remember that.")[0])

    def ask_cold(self, zone: str, question: str) -> None:
        """A working set is indexed in its user's zone, so a new zone empties the cache."""
        self._client(_SET_ZONE, id=self._id_of(LARGE_USER), zone=zone)
        session_id = self._client.start_session(self._agent_id, LARGE_USER, "TEST")
        self.figures["a cold user's turn, ms"].append(timed(self._client.prepare, session_id, question)[0])

    def load(self, name: str, texts: Sequence[str], seconds: float) -> None:
        """Counts whole turns, over the time until the last of their jobs has ended."""

        def talk(user: str) -> int:
            client, turns = self._rastro.client(self._key), 0
            said = islice(cycle(texts), offset + 40 * USERS.index(user), None)
            while time.monotonic() < started + seconds:
                if turns % _TURNS_IN_A_SESSION == 0:
                    session_id = client.start_session(self._agent_id, user)
                client.complete(client.prepare(session_id, next(said))["id"], next(said))
                turns += 1
            return turns

        offset = 700 * len(self.figures[f"{name} a second"])
        before, started = self._rastro.processor_seconds, time.monotonic()
        with ThreadPoolExecutor(len(USERS)) as pool:
            turns = sum(pool.map(talk, USERS))
        self._client.settle(self._agent_id)
        self.figures[f"{name} a second"].append(turns / (time.monotonic() - started))
        for whose, then, now in zip(("Rastro", "Neo4j"), before, self._rastro.processor_seconds, strict=True):
            self.figures[f"  {whose}'s processor ms for each of the {name}"].append(
                (now - then) * 1000 / turns
            )

    def load_bare(self, embedding_model: str, seconds: float) -> None:
        rate = bare_turns_a_second(self._rastro, embedding_model, len(USERS), seconds)
        self.figures["turns a second that are only embedded and committed"].append(rate)

    def find_uses(self, on: bool) -> None:
        with suppress(RuntimeError):  # The other checkout may have no such thing.
            self._rastro.client()(_SET_USES, id=self._agent_id, on=on)

    def _id_of(self, user: str) -> str:
        return str(self._client(_USER, id=self._agent_id, user=user)["user"]["id"])


def _started(stack: ExitStack, checkout: Path, folder: Path, model: str, question: str) -> _Side:
    with running_rastro(checkout, data_dir=folder, embedding_model=model) as rastro:
        [agent] = rastro.client()("{ agents { nodes { id } } }")["nodes"]
        key = rastro.client().create_key("RUNTIME", agent["id"])
        _Side(rastro, key, agent["id"]).find_uses(False)
    took, rastro = timed(
        stack.enter_context, running_rastro(checkout, data_dir=folder, embedding_model=model)
    )
    side = _Side(rastro, key, agent["id"])
    for _ in range(2):
        side.first_turn(question)
    first, second = side.figures.pop("a session's first turn, ms")
    side.figures |= {"start, ms": [took], "the very first turn, ms": [first], "the next, ms": [second]}
    return side


def _ask(sides: Sequence[_Side], questions: Iterator[str], count: int) -> None:
    for _ in range(count // _TURNS_IN_A_SESSION):
        some = list(islice(questions, _TURNS_IN_A_SESSION))
        for side in sides:
            side.ask(some)


def main(
    locomo: Path,
    other: Path,
    store: Path | None = None,
    embedding_model: str = "english",
    samples: int = 500,
    seconds: float = 15,
    rounds: int = 3,
) -> None:
    talks = sorted(load_conversations(locomo), key=lambda each: len(each.messages))
    questions = cycle(each.text for each in talks[0].questions)
    texts = [message.text for talk in talks[1:] for message in talk.messages.values()]
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if not (store := store or scratch / "store").exists():
            make_store(store, other, talks, embedding_model)
        sides = []
        for name, checkout in (("there", other), ("here", Path(__file__).parents[1])):
            copy_store(store, scratch / name, checkout, embedding_model)
            sides.append(_started(stack, checkout, scratch / name, embedding_model, next(questions)))
        _ask(sides, questions, 2 * samples)
        for zone, question in zip(_ZONES, questions, strict=False):
            for side in sides:
                side.ask_cold(zone, question)
        for side in sides * rounds:
            side.load("whole turns", texts, seconds)
        for _ in range(rounds):
            sides[1].load_bare(embedding_model, seconds)
        sides[1].find_uses(True)
        sides[1].load("whole turns with uses", texts[::-1], seconds / 3)

    print(f"{machine()}; {embedding_model}; medians, the first half of each as warm-up aside")
    for name in sides[1].figures:
        there, here = (
            median(each[len(each) // 2 :] or [0]) for each in (side.figures[name] for side in sides)
        )
        print(
            f"{name}: {here:.1f} here" + (f", {there:.1f} there: {here / there:.2f} times" if there else "")
        )


if __name__ == "__main__":
    typer.run(main)
