"""The store's size, day by day, with retention on.

    python -m benchmarks.growth.retention PATH/TO/locomo.json

Each day some regulars and some newcomers, who never return, talk in LoCoMo's words. A day passes by moving back the
times that retention goes by. Prompts are kept for two days; transcripts, inactive users, jobs and events for four.
"""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import typer

from benchmarks.growth.storage import stored
from benchmarks.harness import Rastro, running_rastro
from benchmarks.locomo import load_conversations

_TURNS_IN_A_SESSION = 10
_DAYS_BETWEEN_STOPS = 4
_KEEP = """mutation ($id: ID!) {
  agentUpdate(id: $id, input: {retention: {promptDays: 2, transcriptDays: 4, inactiveUserDays: 4}}) {
    userErrors { message } } }"""
_RUN = "mutation ($id: ID!) { retentionRun(agentId: $id) { userErrors { message } } }"
_END = "mutation ($id: ID!) { sessionEnd(id: $id) { userErrors { message } } }"
_TIMES = {
    "Session": "last_active_at",
    "User": "created_at",
    "Change": "recorded_at",
    "Usage": "at",
    "Job": "done_at",
    "Event": "at",
}


def _live_a_day(rastro: Rastro, agent_id: str, conversations: dict[str, list[str]]) -> None:
    def talk(user: str) -> None:
        client, said = rastro.client(), conversations[user]
        session_id = client.start_session(agent_id, user)
        for message, reply in zip(said[::2], said[1::2], strict=True):
            client.complete(client.prepare(session_id, message, "id")["id"], reply)
        client(_END, id=session_id)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(talk, conversations))
    rastro.client().settle(agent_id)
    for label, name in _TIMES.items():
        rastro.bolt.execute_query(f"MATCH (n:{label}) SET n.{name} = n.{name} - duration({{days: 1}})")
    rastro.client()(_RUN, id=agent_id)
    rastro.client().settle(agent_id)


def main(path: Path, days: int = 20, regulars: int = 5, newcomers: int = 5) -> None:
    said = cycle(message.text for talk in load_conversations(path) for message in talk.messages.values())
    settings = {
        "embedding_model": "english",
        "job_history_days": 4,
        "event_history_days": 4,
        "warm_up": False,
    }
    agent_id, turns = "", (regulars + newcomers) * _TURNS_IN_A_SESSION
    with tempfile.TemporaryDirectory() as folder:
        for first in range(0, days, _DAYS_BETWEEN_STOPS):
            with running_rastro(data_dir=folder, **settings) as rastro:
                rastro.client()(_KEEP, id=(agent_id := agent_id or rastro.client().create_agent()))
                for day in range(first, first + _DAYS_BETWEEN_STOPS):
                    users = [
                        *(f"regular-{n}" for n in range(regulars)),
                        *(f"new-{day}-{n}" for n in range(newcomers)),
                    ]
                    _live_a_day(
                        rastro,
                        agent_id,
                        {user: list(islice(said, 2 * _TURNS_IN_A_SESSION)) for user in users},
                    )
                nodes = rastro.bolt.execute_query("MATCH (n) RETURN count(n)").records[0][0]
            size = stored(folder).total() / 1e6
            print(f"Day {day + 1}, {(day + 1) * turns:,} turns: {size:.1f} MB in {nodes:,} nodes", flush=True)


if __name__ == "__main__":
    typer.run(main)
