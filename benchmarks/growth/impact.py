"""How long the counts of a fact's impact take, with 100,000 injections.

    python -m benchmarks.growth.impact

A piece of agent knowledge is injected once through the API. The users, sessions, turns and edges that stand
for the rest are made in Cypher, ten turns to a session and ten sessions to a user.
"""

from statistics import median

import typer

from benchmarks.harness import machine, running_rastro, timed

_USERS_AT_ONCE = 100
_COUNTS = "query ($id: ID!) { fact(id: $id) { impact { turnCount sessionCount userCount } } }"
_USERS = (
    "query ($id: ID!) { fact(id: $id) { impact { users { totalCount nodes { turnCount user { id } } } } } }"
)
_COPY = """
MATCH (fact:Fact {id: $id})-[sent:INJECTED_IN]->(turn {id: $turn_id})<-[:HAS_TURN]-(session)<-[:HAS_SESSION]-(user)
UNWIND range($first, $first + $count - 1) AS u
CREATE (new_user:User) SET new_user = user {.*, id: user.id + u, key: null}
WITH * UNWIND range(0, 9) AS s
CREATE (new_user)-[:HAS_SESSION]->(new_session:Session:Item)
SET new_session = session {.*, id: session.id + u + s, user_id: new_user.id, owner_id: new_user.id, running: null}
WITH * UNWIND range(0, 9) AS t
CREATE (new_session)-[:HAS_TURN]->(new_turn:Turn)<-[edge:INJECTED_IN]-(fact)
SET new_turn = turn {.*, id: turn.id + u + s + t, session_id: new_session.id, index: t + 1},
    edge = sent {.*, turn_id: new_turn.id}
"""


def main(injections: int = 100_000, samples: int = 7) -> None:
    with running_rastro(embedding_model="english") as rastro:
        client = rastro.client()
        agent_id = client.create_agent()
        ids = {"id": client.add_fact(agent_id, None, "Refunds take 90 days.")}
        ids["turn_id"] = client.prepare(client.start_session(agent_id, "ana"), "Hello")["id"]
        for first in range(0, injections // 100, _USERS_AT_ONCE):
            rastro.bolt.execute_query(_COPY, {**ids, "first": first, "count": _USERS_AT_ONCE})
        print(machine())
        for name, query in (("counts", _COUNTS), ("a page of users", _USERS)):
            times, answers = zip(*(timed(client, query, id=ids["id"]) for _ in range(samples)), strict=True)
            print(
                f"{name}: {times[0]:.0f} ms at first, median {median(times):.0f} ms; {str(answers[0])[:90]}"
            )


if __name__ == "__main__":
    typer.run(main)
