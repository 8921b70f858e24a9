"""How much of a user's history is withheld when one of their facts is erased.

    python -m benchmarks.erasure_reach CONVERSATIONS.json...

A file is a list of users, each with `sessions`, which are lists of `transcriptImport` messages. Every fact that
the rules extract is erased in turn, in memory. Sessions count as live, where a later reply is most suspect.
"""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
import typer

from memory_graph.erasure.target import Target
from memory_graph.model.conversations import Message, Session
from memory_graph.model.memories import Memory, Source
from memory_graph.model.vocabulary import MemoryKind, Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance
from memory_graph.text.terms import content_terms


def record(kind: Any, /, **fields: Any) -> Any:
    """Returns a record with only the fields that matching reads."""
    return kind.model_construct(agent_id="agent", owner_id="user", **fields)


def messages_of(user: dict[str, Any]) -> Iterator[Message]:
    turn = 0
    for number, said in enumerate(each for session in user["sessions"] for each in session):
        role, at = Role(said["role"]), datetime.fromisoformat(said["at"])
        turn += role == Role.USER
        yield record(Message, id=str(number), turn_id=str(turn), role=role, text=said["text"], at=at)


def facts_in(message: Message) -> Iterator[Memory]:
    said = Utterance(message.id, message.role, message.text, message.at)
    for found in extract_by_rules([said], []).candidates:
        if found.kind == MemoryKind.FACT:
            place = {"turn_id": message.turn_id, "message_id": message.id}
            source = record(Source, start=found.evidence.start, end=found.evidence.end, **place)
            yield record(Memory, kind=found.kind, text=found.text, learned_at=message.at, sources=(source,))


def shares(messages: Sequence[Message], most_facts: int) -> Iterator[tuple[float, float]]:
    """Yields for each fact the share of messages that are listed, and the share that have any keyword of it."""
    facts, session = [fact for message in messages for fact in facts_in(message)], record(Session)
    keywords = [content_terms(message.text) for message in messages]
    for fact in facts[:: -(-len(facts) // most_facts) or 1]:
        target, own = Target.of([fact], facts, messages, ()), content_terms(fact.text)
        listed = sum(target.may_be_said_in(message, session) for message in messages)
        yield listed / len(messages), sum(bool(own & each) for each in keywords) / len(messages)


def main(files: list[Path], facts_per_user: int = 20) -> None:
    for file in files:
        users = json.loads(file.read_text("utf-8"))
        found = np.array([each for user in users for each in shares(list(messages_of(user)), facts_per_user)])
        print(f"{file.name}: {len(users)} users, {len(found)} facts")
        for name, column in zip(("listed", "with any keyword"), found.T, strict=True):
            median, high, most = np.percentile(column, (50, 95, 100))
            print(f"  {name}: median {median:.1%}, 95th percentile {high:.1%}, most {most:.1%}")


if __name__ == "__main__":
    typer.run(main)
