"""`turnPrepare`, and the server's memory, with 10,000 users against 1,000.

    python -m benchmarks.growth.many_users

One user is made through the API, and the rest are copies of their nodes under new ids. Every user is recalled
for once before turns are timed, so that all are in the cache, as far as it holds them.
"""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import Any

import typer

from benchmarks.harness import Rastro, machine, running_rastro, spread, timed
from memory_graph.ids import lookup_key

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


def main(users: int = 10_000, samples: int = 600, embedding_model: str = "english") -> None:
    chance, medians = random.Random(0), []
    with running_rastro(embedding_model=embedding_model) as rastro:
        client = rastro.client()
        agent_id = client.create_agent()
        roles = ("USER", "ASSISTANT")
        said = [
            {"role": roles[i % 2], "text": text, "at": "2026-01-05T10:00:00Z"} for i, text in enumerate(_SAID)
        ]
        client.import_session(agent_id, "template", said)
        client.settle(agent_id)
        template = rastro.bolt.execute_query(_NODES, id=agent_id).records

        def turn(population: int) -> float:
            session_id = client.start_session(agent_id, str(chance.randrange(population)), "TEST")
            return timed(client.prepare, session_id, chance.choice(_QUESTIONS))[0]

        print(f"{machine()}; {embedding_model}; {len(template)} nodes a user")
        for made, population in ((0, users // 10), (users // 10, users)):
            for start in range(made, population, _BATCH):
                for user_id in copy_user(
                    rastro, agent_id, template, range(start, min(start + _BATCH, population))
                ):
                    client(_RECALL, id=user_id)
            warm_up = samples if made else 4 * samples  # Or the JVM's warming up would flatter the larger.
            times = [turn(population) for _ in range(warm_up + samples)][warm_up:]
            medians.append(median(times))
            print(
                f"{population:,} users: {spread(times)}; the server holds {rastro.megabytes:.0f} MB",
                flush=True,
            )
    print(f"A turn among ten times the users takes {medians[1] / medians[0]:.2f} times as long")


if __name__ == "__main__":
    typer.run(main)
