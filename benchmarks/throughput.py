"""Turns a second from many clients, each on its own user of one agent. They share the machine with the server.

python -m benchmarks.throughput PATH/TO/locomo.json
"""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import typer

from benchmarks.harness import machine, running_rastro
from benchmarks.locomo import load_conversations

_TURNS_IN_A_SESSION = 10


def main(
    path: Path, clients: int = 16, seconds: float = 30, embedding_model: str = "english", workers: int = 1
) -> None:
    conversation, other, *_ = sorted(load_conversations(path), key=lambda each: len(each.messages))
    with (
        running_rastro(embedding_model=embedding_model, workers=workers) as rastro,
        ThreadPoolExecutor(clients) as pool,
    ):
        agent_id = rastro.client().create_agent()
        key, users = rastro.client().create_key("RUNTIME", agent_id), [f"user-{n}" for n in range(clients)]
        list(
            pool.map(lambda user: rastro.client(key).import_conversation(agent_id, conversation, user), users)
        )
        rastro.client().settle(agent_id)

        def talk(user: str, until: float, whole: bool) -> int:
            """Any error or refusal ends the benchmark."""
            client, turns = rastro.client(key), 0
            said = cycle(
                [each.text for each in (other.messages.values() if whole else conversation.questions)]
            )
            while time.monotonic() < until:
                if turns % _TURNS_IN_A_SESSION == 0:
                    session_id = client.start_session(agent_id, user, "LIVE" if whole else "TEST")
                turn = client.prepare(session_id, next(said))
                if whole:
                    client.complete(turn["id"], next(said))
                turns += 1
            return turns

        def rate(whole: bool) -> float:
            started = time.monotonic()
            turns = sum(pool.map(lambda user: talk(user, started + seconds, whole), users))
            rastro.client().settle(agent_id)
            return turns / (time.monotonic() - started)

        rate(whole=False)  # For the JVM to warm up.
        print(
            f"{machine()}; {embedding_model}; {clients} users with {len(conversation.messages)} messages each"
        )
        print(f"prepared                           {rate(whole=False):.0f} turns a second", flush=True)
        print(f"prepared, completed and extracted  {rate(whole=True):.0f} turns a second")


if __name__ == "__main__":
    typer.run(main)
