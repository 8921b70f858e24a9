"""One store, made by an older checkout, and served by that and by this one."""

import shutil
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

from benchmarks.harness import Client, running_rastro
from benchmarks.locomo import Conversation

USERS = [f"user-{number}" for number in range(16)]
LARGE_USER = "large"

_MESSAGES_IN_A_SESSION = 50


def import_long_history(
    client: Client, agent_id: str, user: str, talks: Sequence[Conversation], size: int
) -> None:
    """Imports LoCoMo's messages round and round, and adds a tenth as many of its observations as facts."""
    said = cycle(message for talk in talks for message in talk.messages.values())
    for days_ago in range(size // _MESSAGES_IN_A_SESSION, 0, -1):
        at = (datetime.now(UTC) - timedelta(days=days_ago)).isoformat()
        session = [
            {"role": m.role, "name": m.speaker, "text": m.text, "at": at}
            for m in islice(said, _MESSAGES_IN_A_SESSION)
        ]
        client.import_session(agent_id, user, session)
    client.settle(agent_id)
    for observation in islice((each for talk in talks for each in talk.observations), size // 10):
        client.add_fact(agent_id, user, observation.text)


def make_store(folder: Path, checkout: Path, talks: Sequence[Conversation], embedding_model: str) -> None:
    """Gives sixteen users the shortest conversation each, and one 10,000 messages."""
    with running_rastro(checkout, data_dir=folder, embedding_model=embedding_model) as rastro:
        client = rastro.client()
        agent_id = client.mutate("agentCreate", "AgentCreateInput", "agent { id }", name="Benchmark")["id"]
        for user in USERS:
            client.import_conversation(agent_id, min(talks, key=lambda each: len(each.messages)), user)
        import_long_history(client, agent_id, LARGE_USER, talks, 10_000)
        client.settle(agent_id)


def copy_store(store: Path, folder: Path, checkout: Path, embedding_model: str) -> None:
    """Copies it, and has the checkout migrate it and index it for search, so that neither is measured."""
    shutil.copytree(store, folder)
    with running_rastro(checkout, data_dir=folder, embedding_model=embedding_model) as rastro:
        while rastro.bolt.execute_query("MATCH (update:SearchUpdate) RETURN 1 LIMIT 1").records:
            time.sleep(0.5)
