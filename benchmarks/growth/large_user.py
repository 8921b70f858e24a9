"""`turnPrepare` for a user with 10,000 messages and 1,000 facts, against one a tenth the size.

    python -m benchmarks.growth.large_user PATH/TO/locomo.json

LoCoMo's messages are imported round and round, and its observations are added as facts.
"""

from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import typer

from benchmarks.harness import machine, running_rastro, spread, timed
from benchmarks.locomo import load_conversations

_MESSAGES_IN_A_SESSION = 50
_TURNS_IN_A_SESSION = 10
_ZONES = ("Europe/Madrid", "America/Lima", "Asia/Tokyo", "Africa/Cairo", "UTC")
_SET_ZONE = (
    "mutation ($id: ID!, $zone: String) { userUpdate(id: $id, input: {timeZone: $zone}) { user { id } } }"
)


def main(path: Path, messages: int = 10_000, samples: int = 400, embedding_model: str = "english") -> None:
    talks = load_conversations(path)
    said = [message for talk in talks for message in talk.messages.values()]
    facts = [observation.text for talk in talks for observation in talk.observations]
    questions = cycle([question.text for talk in talks for question in talk.questions])
    sizes, user_ids = {"small": messages // 10, "large": messages}, {}
    with running_rastro(embedding_model=embedding_model) as rastro:
        client = rastro.client()
        agent_id = client.create_agent()
        for user, size in sizes.items():
            source = cycle(said)
            for days_ago in range(size // _MESSAGES_IN_A_SESSION, 0, -1):
                at = (datetime.now(UTC) - timedelta(days=days_ago)).isoformat()
                session = [
                    {"role": m.role, "name": m.speaker, "text": m.text, "at": at}
                    for m in islice(source, _MESSAGES_IN_A_SESSION)
                ]
                user_ids[user] = client.import_session(agent_id, user, session)
            client.settle(agent_id)
            for text in facts[: size // 10]:
                client.add_fact(agent_id, user, text)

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
            cold = []
            # A working set is indexed in its user's zone, so a new zone empties the cache.
            for zone in _ZONES:
                client(_SET_ZONE, id=user_ids[user], zone=zone)
                cold.append(
                    timed(client.prepare, client.start_session(agent_id, user, "TEST"), next(questions))[0]
                )
            print(
                f"{size:,} messages, {size // 10:,} facts: {spread(times[user][samples:])}; cold {median(cold):.0f} ms"
            )
        ratio = median(times["large"][samples:]) / median(times["small"][samples:])
        print(f"The large user's turn takes {ratio:.2f} times the small one's")


if __name__ == "__main__":
    typer.run(main)
