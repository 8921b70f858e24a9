"""`turnPrepare` for a user with 10,000 messages and 1,000 facts, against one a tenth the size.

    python -m benchmarks.growth.large_user PATH/TO/locomo.json

LoCoMo's messages are imported round and round, and its observations are added as facts.
"""

from itertools import cycle
from pathlib import Path
from statistics import median

import typer

from benchmarks.harness import machine, running_rastro, spread, timed
from benchmarks.locomo import load_conversations
from benchmarks.side_by_side import import_long_history

_TURNS_IN_A_SESSION = 10


def main(path: Path, messages: int = 10_000, samples: int = 400, embedding_model: str = "english") -> None:
    talks = load_conversations(path)
    questions = cycle([question.text for talk in talks for question in talk.questions])
    sizes = {"small": messages // 10, "large": messages}
    with running_rastro(embedding_model=embedding_model) as rastro:
        client = rastro.client()
        agent_id = client.create_agent()
        for user, size in sizes.items():
            import_long_history(client, agent_id, user, talks, size)

        times: dict[str, list[float]] = {user: [] for user in sizes}
        for n in range(2 * samples):
            if n % _TURNS_IN_A_SESSION == 0:
                sessions = {user: client.start_session(agent_id, user, "TEST") for user in sizes}
            question = next(questions)
            for user in sizes:
                milliseconds, turn = timed(client.prepare, sessions[user], question)
                client.complete(turn["id"], "I do remember that.")
                times[user].append(milliseconds)

        print(f"{machine()}; {embedding_model}")
        for user, size in sizes.items():
            print(f"{size:,} messages, {size // 10:,} facts: {spread(times[user][samples:])}")
        ratio = median(times["large"][samples:]) / median(times["small"][samples:])
        print(f"The large user's turn takes {ratio:.2f} times the small one's")


if __name__ == "__main__":
    typer.run(main)
