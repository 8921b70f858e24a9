"""The trace of a fact with 1,000,000 injections, against that of one with 100.

    python -m benchmarks.growth.many_injections

Each fact is learned and injected once through the API. That turn and its edge are then copied in Cypher, and
the turns on the pages that are read get copies of its messages too.
"""

from statistics import median

import typer

from benchmarks.harness import Client, Rastro, machine, running_rastro, timed
from memory_graph.traces.injections import INJECTIONS

_BATCH = 20_000
_PAGE = 50
_TRACE = """query ($id: ID!, $after: String, $last: Int) { fact(id: $id) {
  text extractedAt { quote turn { index session { number } } }
  injections(after: $after, last: $last) { totalCount nodes { text rank turn { index at reply { text } } } } } }"""
_COPY_TURNS = """
MATCH (fact:Fact {id: $fact_id})-[sent:INJECTED_IN]->(real:Turn {id: $turn_id})
WITH fact, properties(sent) AS sent, properties(real) AS real
UNWIND range($first, $last) AS n
WITH *, real.id + right('0000000' + toString(n), 7) AS id
CREATE (fact)-[edge:INJECTED_IN]->(turn:Turn)
SET turn = real {.*, id: id, index: n + 1}, edge = sent {.*, turn_id: id}
"""
_COPY_MESSAGES = """
UNWIND $ids AS id
MATCH (:Turn {id: $turn_id})-[:HAS_MESSAGE]->(real), (turn:Turn {id: id})
CREATE (turn)-[:HAS_MESSAGE]->(message:Message) SET message = real {.*, id: real.id + id, turn_id: id}
"""


def injected_fact(rastro: Rastro, client: Client, count: int) -> tuple[str, dict[str, dict[str, object]]]:
    """The fact's id, and the variables for its first, middle and last pages."""
    agent_id = client.create_agent()
    client.import_session(
        agent_id, "ana", [{"role": "USER", "text": "I live in Quito.", "at": "2026-01-05T10:00:00Z"}]
    )
    client.settle(agent_id)
    session_id = client.start_session(agent_id, "ana", "TEST")
    turn = client.prepare(session_id, "Where do I live?", "id manifest { l3 { pinnedFactIds } }")
    client.complete(turn["id"], "In Quito.")
    ids = {"fact_id": turn["manifest"]["l3"]["pinnedFactIds"][0], "turn_id": turn["id"]}
    for first in range(1, count, _BATCH):
        rastro.bolt.execute_query(_COPY_TURNS, ids | {"first": first, "last": min(first + _BATCH, count) - 1})
    middle = (count - _PAGE) // 2
    read = {n for start in (1, middle + 1, count - _PAGE) for n in range(start, start + _PAGE)}
    rastro.bolt.execute_query(_COPY_MESSAGES, ids | {"ids": [f"{turn['id']}{n:07}" for n in read]})
    after = INJECTIONS.cursor([f"{turn['id']}{middle:07}", 1])
    return ids["fact_id"], {"first": {}, "middle": {"after": after}, "last": {"last": _PAGE}}


def main(injections: int = 1_000_000, samples: int = 100) -> None:
    with running_rastro(embedding_model="english") as rastro:
        client = rastro.client()
        facts = {count: injected_fact(rastro, client, count) for count in (100, injections)}
        print(machine())
        for page in ("first", "middle", "last"):
            times: dict[int, list[float]] = {count: [] for count in facts}
            for _ in range(2 * samples):
                for count, (fact_id, pages) in facts.items():
                    milliseconds, fact = timed(client, _TRACE, id=fact_id, **pages[page])
                    assert (fact["injections"]["totalCount"], len(fact["injections"]["nodes"])) == (
                        count,
                        _PAGE,
                    )
                    times[count].append(milliseconds)
            few, many = (median(each[samples:]) for each in times.values())
            print(
                f"{page:6} page: {few:.1f} ms with 100, {many:.1f} with {injections:,}: {many / few:.2f} times"
            )


if __name__ == "__main__":
    typer.run(main)
