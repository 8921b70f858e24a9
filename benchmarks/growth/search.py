"""What a search costs an agent with 10,000 turns, and then with ten times as many.

    python -m benchmarks.growth.search

The turns are written in Cypher, and the server indexes them. Their words are drawn by English frequency, and their
times from one year. One in fifty is rated down, and one in a hundred used the same fact.
"""

import asyncio
import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from types import SimpleNamespace
from typing import Any, cast

import psutil
import typer
from wordfreq import top_n_list, word_frequency

from benchmarks.harness import Client, Rastro, machine, running_rastro
from cypher import statement
from memory_graph.model.conversations import Agent
from memory_graph.search.filters import SearchFilter
from memory_graph.search.finding import search
from memory_graph.services import Services
from memory_graph.store.paging import Window

_PAGE = 20
_TURNS_A_USER = 50
_YEAR = datetime(2025, 1, 1, tzinfo=UTC)
_SENTENCE = "You have 90 days to bring the tandem back for a full refund."
_SEARCH = """query ($id: ID!, $query: String!, $filter: SearchFilter) { agent(id: $id) {
  search(query: $query, filter: $filter) { nodes { snippet { text matches } item { id } } } } }"""
_ADD_SESSION = """
MATCH (fact:Fact {id: $fact_id})
CREATE (session:Session:Item {id: 'session_' + $turns[0].id, agent_id: fact.agent_id})
WITH fact, session
UNWIND $turns AS each
CREATE (session)-[:HAS_TURN]->(turn:Turn {id: 'turn_' + each.id, rating: each.rating})
FOREACH (once IN CASE WHEN each.used THEN [1] ELSE [] END | CREATE (fact)-[:USED_IN]->(turn))
FOREACH (role IN ['USER', 'ASSISTANT'] |
  CREATE (turn)-[:HAS_MESSAGE]->(message:Message:Item {
    id: 'message_' + each.id + toLower(role), agent_id: fact.agent_id, owner_id: session.id, session_id: session.id,
    turn_id: turn.id, turn_index: 1, position: 1, digest: $digest, role: role, text: each[role], at: each.at
  })
  CREATE (:SearchUpdate {id: 'update_' + message.id, agent_id: fact.agent_id, item_id: message.id})
)
"""


def searches(fact_id: str) -> dict[str, tuple[str, dict[str, Any]]]:
    return {
        "A sentence of one reply": (_SENTENCE, {}),
        "That sentence, misquoted": ("They told me I had 90 days to get the tandem refunded", {}),
        "A word of one message in 25": ("people", {}),
        "A word of most messages": ("the", {}),
        "A word that nobody said": ("zorblatt", {}),
        "A word, in one month's replies": (
            "people",
            {"role": "ASSISTANT", "since": _YEAR + timedelta(60), "until": _YEAR + timedelta(90)},
        ),
        "Rated down, with no words": ("", {"rating": "DOWN"}),
        "A word, where a fact was used": ("the", {"used_memory_id": fact_id}),
    }


def made_up_turns() -> Iterator[dict[str, Any]]:
    chance, words = random.Random(1), top_n_list("en", 30_000)
    weights = list(accumulate(word_frequency(word, "en") for word in words))
    for number in range(10**9):
        asked, answer = (" ".join(chance.choices(words, cum_weights=weights, k=count)) for count in (12, 50))
        yield {
            "id": f"{number:09}",
            "at": _YEAR + timedelta(chance.uniform(0, 365)),
            "USER": asked,
            "ASSISTANT": f"{answer}. {_SENTENCE}" if number == 0 else answer,
            "rating": "DOWN" if chance.random() < 0.02 else None,
            "used": chance.random() < 0.01,
        }


def processor_seconds(rastro: Rastro) -> float:
    """The server's and its Neo4j's."""
    server = psutil.Process(rastro.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))


class Profiled:
    """Stands in for the database, and counts the hits of what it runs."""

    disk = None

    def __init__(self, rastro: Rastro) -> None:
        self._bolt, self.hits = rastro.bolt, 0

    async def read(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        rows, summary, _ = self._bolt.execute_query(f"PROFILE {statement(name)}", parameters)
        operators = [summary.profile or {}]
        for operator in operators:
            self.hits += operator.get("dbHits", 0)
            operators += operator.get("children", ())
        return [dict(row) for row in rows]


def database_hits(rastro: Rastro, agent_id: str, query: str, only: dict[str, Any]) -> int:
    database, agent = Profiled(rastro), Agent(id=agent_id, agent_id=agent_id, name="", created_at=_YEAR)
    services = SimpleNamespace(database=database, trace_key=rastro.folder.secret("trace_key").encode())
    asyncio.run(search(cast(Services, services), agent, query, SearchFilter(**only), Window(_PAGE)))
    return database.hits


def ask(client: Client, agent_id: str, query: str, only: dict[str, Any]) -> int:
    """Returns how many hits the first page has."""
    sent = {name.replace("used_memory_id", "usedMemoryId"): str(value) for name, value in only.items()}
    return len(client(_SEARCH, id=agent_id, query=query, filter=sent)["search"]["nodes"])


def measure(rastro: Rastro, agent_id: str, fact_id: str, samples: int) -> None:
    """Takes the least of five rounds, since Java's compiler and collector work in some."""
    client, least = rastro.client(), dict.fromkeys(searches(fact_id), float("inf"))
    for _ in range(5):
        for name, asked in searches(fact_id).items():
            before = processor_seconds(rastro)
            for _ in range(samples):
                ask(client, agent_id, *asked)
            least[name] = min(least[name], (processor_seconds(rastro) - before) / samples)
    for name, asked in searches(fact_id).items():
        found, hits = ask(client, agent_id, *asked), database_hits(rastro, agent_id, *asked)
        print(
            f"  {name:32} {found:2} found, {hits:6,} database hits, {least[name] * 1000:5.1f} ms of processor"
        )


def main(turns: int = 10_000, samples: int = 20) -> None:
    with running_rastro(embedding_model="english") as rastro:
        agent_id = rastro.client().create_agent()
        fact_id = rastro.client().add_fact(agent_id, None, "Helmets are sold separately.")
        made_up = made_up_turns()
        print(machine())
        for before, after in ((0, turns), (turns, 10 * turns)):
            started = processor_seconds(rastro)
            for _ in range(before, after, _TURNS_A_USER):
                session = [next(made_up) for _ in range(_TURNS_A_USER)]
                rastro.bolt.execute_query(_ADD_SESSION, fact_id=fact_id, turns=session, digest=b"")
            while rastro.bolt.execute_query(statement("search/is_behind"), agent_id=agent_id).records:
                time.sleep(1)
            each = (processor_seconds(rastro) - started) * 1000 / (after - before)
            print(f"{after:,} turns, written and indexed in {each:.1f} ms of processor each", flush=True)
            measure(rastro, agent_id, fact_id, samples)


if __name__ == "__main__":
    typer.run(main)
