"""`turnPrepare`, and the server's memory, with 10,000 users against 1,000.

    python -m benchmarks.growth.many_users

One user is made through the API, and the rest are copies of their nodes under new ids. Every user is recalled
for once before turns are timed, so that all are in the cache, as far as it holds them. Each population has
its own server, and the two take turns, so that a drift in the machine's speed falls on both.
"""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any

import typer

from benchmarks.harness import Rastro, machine, running_rastro, spread, timed
from memory_graph.model.ids import lookup_key

_SAID = (
    "I live in Quito and I cycle to work.",
    "Good to know. Are you after a commuter bike?",
    "Yes. I'm allergic to latex, so mind the grips.",
    "Our cork grips would suit you.",
    "My budget is 500 dollars.",
    "The Urban 3 is 480.",
)
_QUESTIONS = ("Which grips suit me?", "What was that bike called?", "Can I afford the Urban 5?")
_BATCH = 250
_WARM_UP = 2400
_TURNS_AT_A_GO = 30
_ID = re.compile(r"(?<=_)[0-9a-v]{20,22}$")
_NODES = """
MATCH (node {agent_id: $id}) WHERE NOT node:Agent AND NOT node:Job AND coalesce(node.owner_id, '') <> $id
RETURN labels(node) AS labels, properties(node) AS properties,
  [(node)<-[edge]-(other) | [type(edge), other.id, properties(edge)]] AS edges
"""
_RECALL = 'query ($id: ID!) { user(id: $id) { recall(query: "grips", limit: 1) { text } } }'


def renamed(value: Any, number: int, agent_id: str) -> Any:
    if isinstance(value, dict):
        return {name: renamed(each, number, agent_id) for name, each in value.items()}
    if isinstance(value, list):
        return [renamed(each, number, agent_id) for each in value]
    if isinstance(value, str) and value != agent_id:
        return _ID.sub(lambda found: f"{found[0][:-6]}{number:06}", value)
    return value


def copy_user(rastro: Rastro, agent_id: str, template: Sequence[Any], numbers: range) -> list[str]:
    """Returns the copies' ids."""
    nodes, edges, user_ids = defaultdict(list), defaultdict(list), []
    for number in numbers:
        for row in template:
            properties = renamed(row["properties"], number, agent_id)
            if "User" in row["labels"]:
                properties |= {"external_id": str(number), "key": lookup_key(agent_id, str(number))}
                user_ids.append(properties["id"])
            nodes[":".join(row["labels"])].append(properties)
            for kind, start_id, own in renamed(row["edges"], number, agent_id):
                edges[kind].append([start_id, properties["id"], own])
    with rastro.bolt.session() as session, session.begin_transaction() as transaction:
        agent = transaction.run(
            "MATCH (agent:Agent {id: $id}) RETURN agent.id, elementId(agent)", id=agent_id
        )
        places = dict(agent.values())
        for labels, rows in nodes.items():
            create = (
                f"UNWIND $rows AS row CREATE (node:{labels}) SET node = row RETURN node.id, elementId(node)"
            )
            places |= dict(transaction.run(create, rows=rows).values())
        for kind, links in edges.items():
            transaction.run(
                "UNWIND $rows AS row MATCH (a), (b) WHERE elementId(a) = row[0] AND elementId(b) = row[1] "
                f"CREATE (a)-[edge:{kind}]->(b) SET edge = row[2]",
                rows=[[places[start], places[end], own] for start, end, own in links],
            )
    return user_ids


@dataclass
class Town:
    """A server with so many users."""

    rastro: Rastro
    users: int
    times: list[float] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.client = client = self.rastro.client()
        self.agent_id = agent_id = client.create_agent()
        roles = ("USER", "ASSISTANT")
        said = [
            {"role": roles[i % 2], "text": text, "at": "2026-01-05T10:00:00Z"} for i, text in enumerate(_SAID)
        ]
        client.import_session(agent_id, "template", said)
        client.settle(agent_id)
        template = self.rastro.bolt.execute_query(_NODES, id=agent_id).records
        for start in range(0, self.users, _BATCH):
            numbers = range(start, min(start + _BATCH, self.users))
            for user_id in copy_user(self.rastro, agent_id, template, numbers):
                client(_RECALL, id=user_id)

    def take_turn(self, chance: random.Random) -> None:
        session_id = self.client.start_session(self.agent_id, str(chance.randrange(self.users)), "TEST")
        self.times.append(timed(self.client.prepare, session_id, chance.choice(_QUESTIONS))[0])


def main(users: int = 10_000, samples: int = 900, embedding_model: str = "english") -> None:
    chance = random.Random(0)
    with (
        running_rastro(embedding_model=embedding_model) as first,
        running_rastro(embedding_model=embedding_model) as second,
    ):
        towns = Town(first, users // 10), Town(second, users)
        for _ in range((_WARM_UP + samples) // _TURNS_AT_A_GO):
            for town in towns:
                for _ in range(_TURNS_AT_A_GO):
                    town.take_turn(chance)
        print(f"{machine()}; {embedding_model}")
        for town in towns:
            print(
                f"{town.users:,} users: {spread(town.times[_WARM_UP:])}; the server holds "
                f"{town.rastro.megabytes:.0f} MB, {town.rastro.cache_megabytes:.0f} of them its cache"
            )
    few, many = (median(town.times[_WARM_UP:]) for town in towns)
    print(f"A turn among ten times the users takes {many / few:.2f} times as long")


if __name__ == "__main__":
    typer.run(main)
