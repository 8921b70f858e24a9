"""A simulation: whether five planted wrong memories among 200 reach the first ten doubts, from noisy ratings alone.

    python -m benchmarks.doubts             # one run on a real server, whose own job finds the uses
    python -m benchmarks.doubts --runs 500  # the ranking alone, told each use, against two simpler ones

Exits with 1 if a run on a server misses one.
"""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import typer

from benchmarks.harness import running_rastro, timed
from memory_graph.investigation.doubts import Doubt, DoubtEvidence, rank_doubts
from memory_graph.model.vocabulary import DoubtKind

TURNS, USERS, PLANTED, FIRST = 2000, 20, 5, 10
RATED, DOWN_IF_WRONG, DOWN_IF_RIGHT = 0.7, 0.8, 0.1
FEWEST_USES = 10
"""Of a planted memory. Ratings cannot show up one that is hardly used."""

_GOODS = """helmets pumps saddles pedals chains tyres panniers mudguards bells mirrors lamps locks gloves jerseys
    trailers baskets bottles racks tents stoves maps compasses kayaks paddles skis sledges ropes harnesses boots socks
    goggles wetsuits surfboards skateboards scooters hammocks lanterns binoculars backpacks whistles""".split()
_POLICIES = (
    "{} have a {}-month warranty.",
    "{} cost {} euros.",
    "{} are on shelf {}.",
    "{} ship in {} days.",
)
_DETAILS = {
    "lives in {}": "Quito Porto Leeds Oslo Turin",
    "works as a {}": "nurse baker pilot teacher plumber",
    "has a dog called {}": "Toby Luna Rex Nala Bruno",
    "plays the {}": "oboe cello banjo drums flute",
    "is learning {}": "Greek Korean Welsh Swahili Polish",
    "drives a {}": "Volvo Fiat Skoda Honda Kia",
    "grows {}": "tomatoes orchids chillies roses pumpkins",
    "collects {}": "stamps fossils coins postcards records",
}
_RATE = (
    "mutation ($id: ID!, $rating: Rating) { turnRate(id: $id, rating: $rating) { userErrors { message } } }"
)
_DOUBTS = "query ($id: ID!) { agent(id: $id) { doubts(first: 200) { nodes { useCount memory { id } } } } }"


class Memory(NamedTuple):
    user: str | None
    text: str

    @property
    def in_a_reply(self) -> str:
        return (
            f"As someone who {self.text[0].lower()}{self.text[1:-1]}, you may like this."
            if self.user
            else self.text
        )


class Turn(NamedTuple):
    user: str
    used: list[Memory]
    rating: str | None


@dataclass(frozen=True)
class Script:
    memories: list[Memory]
    planted: list[Memory]
    turns: list[Turn]


def write_script(seed: int) -> Script:
    """Each reply uses a policy, and half a fact of the user's too. Popularity follows Zipf's law."""
    chance = random.Random(seed)
    policies = [
        Memory(None, _POLICIES[n % 4].format(goods.capitalize(), chance.randint(2, 48)))
        for n, goods in enumerate(_GOODS)
    ]
    facts = {
        user: [
            Memory(user, f"{form.capitalize().format(chance.choice(values.split()))}.")
            for form, values in _DETAILS.items()
        ]
        for user in (f"user-{n}" for n in range(USERS))
    }

    def by_popularity(memories: list[Memory]) -> Memory:
        return chance.choices(memories, [1 / rank for rank in range(1, len(memories) + 1)])[0]

    replies = [
        (user, [by_popularity(policies), by_popularity(facts[user])][: chance.randint(1, 2)])
        for user in chance.choices(list(facts), k=TURNS)
    ]
    uses = Counter(memory for _, used in replies for memory in used)
    planted = chance.sample([memory for memory, count in uses.items() if count >= FEWEST_USES], PLANTED)

    def rating(used: list[Memory]) -> str | None:
        down = chance.random() < (DOWN_IF_RIGHT if set(planted).isdisjoint(used) else DOWN_IF_WRONG)
        return ("DOWN" if down else "UP") if chance.random() < RATED else None

    memories = [*policies, *(fact for own in facts.values() for fact in own)]
    return Script(memories, planted, [Turn(user, used, rating(used)) for user, used in replies])


def _by_rastro(uses: Counter[Memory], downs: Counter[Memory]) -> list[Memory]:
    named = {str(memory): memory for memory in downs}
    candidates = [
        Doubt(id, uses[memory], [DoubtEvidence(DoubtKind.RATED_DOWN, id, None)] * downs[memory])
        for id, memory in named.items()
    ]
    return [named[each.memory_id] for each in rank_doubts(candidates, uses.total())]


_RANKINGS: dict[str, Callable[[Counter[Memory], Counter[Memory]], list[Memory]]] = {
    "By thumbs down": lambda uses, downs: sorted(downs, key=lambda memory: -downs[memory]),
    "By their share of its uses": lambda uses, downs: sorted(
        downs, key=lambda memory: -downs[memory] / uses[memory]
    ),
    "Rastro": _by_rastro,
}


def compare_rankings(runs: int) -> None:
    found: dict[str, list[int]] = {name: [] for name in _RANKINGS}
    for script in map(write_script, range(runs)):
        uses = Counter(memory for turn in script.turns for memory in turn.used)
        downs = Counter(memory for turn in script.turns if turn.rating == "DOWN" for memory in turn.used)
        for name, rank in _RANKINGS.items():
            found[name].append(len(set(script.planted) & set(rank(uses, downs)[:FIRST])))
    for name, counts in found.items():
        print(
            f"{name}: all five in {counts.count(PLANTED) / runs:.0%} of runs, {sum(counts) / runs:.2f} on average"
        )


def run_on_a_server(script: Script) -> bool:
    with running_rastro(embedding_model="english", extraction_model="rules") as rastro:
        client = rastro.client()
        agent_id = client.create_agent(finds_uses=True)
        ids = {memory: client.add_fact(agent_id, *memory) for memory in script.memories}
        for turn in script.turns:
            turn_id = client.prepare(client.start_session(agent_id, turn.user, "TEST"), "Any advice?", "id")[
                "id"
            ]
            client.complete(turn_id, " ".join(memory.in_a_reply for memory in turn.used))
            if turn.rating:
                client(_RATE, id=turn_id, rating=turn.rating)
        client.settle(agent_id)
        reads = [timed(client, _DOUBTS, id=agent_id) for _ in range(5)]
    doubts = reads[-1][1]["doubts"]["nodes"]
    places = {each["memory"]["id"]: place for place, each in enumerate(doubts, 1)}
    print(
        f"{len(set(ids.values()))} memories, {len(doubts)} doubted, read in {median(ms for ms, _ in reads):.0f} ms"
    )
    for memory in script.planted:
        uses = sum(memory in turn.used for turn in script.turns)
        print(f"Place {places.get(ids[memory])}, used {uses} times: {memory.text}")
    return all(places.get(ids[memory], FIRST + 1) <= FIRST for memory in script.planted)


def main(runs: int = 0, seed: int = 0) -> None:
    if runs:
        compare_rankings(runs)
    elif not run_on_a_server(write_script(seed)):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
