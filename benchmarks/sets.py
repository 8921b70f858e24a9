"""Reads the five sets that recall is measured on into one shape, and splits their users in two.

LoCoMo is in its authors' format, and the customers are in `data/customers`. BEAM, PrefEval and REALTALK are
each a JSON list of `{name, sessions, questions}`: a session is a list of `transcriptImport` messages, and a
question has `text`, `kind` and `evidence`, the `externalId`s of its messages.
"""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks import customers, locomo
from benchmarks.locomo import Conversation, Message, Session
from memory_graph.model.vocabulary import Role

BEAM, PREFEVAL, REALTALK, LOCOMO, CUSTOMERS = "BEAM", "PrefEval", "REALTALK", "LoCoMo", "Customers"
TUNING, LEFT_OUT = "tuning", "left out"

_MADE_UP_DATES = (BEAM, PREFEVAL)


@dataclass(frozen=True)
class Question:
    text: str
    kind: str
    evidence: frozenset[str]
    """The ids of the messages that answer it. There are none if it should recall nothing."""
    before: Sequence[str] = ()
    """The message and the reply that a follow-up follows."""
    marked: Mapping[str, str] = field(default_factory=dict)
    """The words of those messages that a hit must hold, where the set marks them."""


@dataclass(frozen=True)
class History:
    """One user of a set."""

    set: str
    part: str
    conversation: Conversation
    questions: Sequence[Question]
    language: str = "en"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name in (BEAM, PREFEVAL, REALTALK, LOCOMO):
        parser.add_argument(f"--{name.lower()}", type=Path, metavar="PATH", help=f"{name}'s JSON file")


def load_histories(arguments: argparse.Namespace, now: datetime) -> Iterator[History]:
    """The customers, and each set whose path was given. Every second user is left out of tuning."""
    for name in (BEAM, PREFEVAL, REALTALK):
        if path := getattr(arguments, name.lower()):
            for place, user in enumerate(json.loads(path.read_text(encoding="utf-8"))):
                yield _history(name, _part(place), user, now)
    for place, each in enumerate(locomo.load_conversations(arguments.locomo) if arguments.locomo else ()):
        questions = [Question(q.text, locomo.CATEGORIES[q.category], q.evidence) for q in each.questions]
        yield History(LOCOMO, _part(place), each, questions)
    yield from customer_histories(now)


def customer_histories(now: datetime) -> Iterator[History]:
    for each in customers.load_customers(now):
        asked = [Question(q.text, q.kind, frozenset(q.answers), q.before, q.answers) for q in each.questions]
        part = TUNING if each.half == "development" else LEFT_OUT
        yield History(CUSTOMERS, part, each.conversation, asked, each.language)


def _part(place: int) -> str:
    return LEFT_OUT if place % 2 else TUNING


def _history(name: str, part: str, user: dict[str, Any], now: datetime) -> History:
    last = max(datetime.fromisoformat(said["at"]) for session in user["sessions"] for said in session)
    shift = now - timedelta(1) - last if name in _MADE_UP_DATES else timedelta()

    def message(said: dict[str, Any]) -> Message:
        at = datetime.fromisoformat(said["at"]) + shift
        return Message(said["externalId"], Role(said["role"]), said.get("name", ""), said["text"], at)

    transcripts = (tuple(map(message, session)) for session in user["sessions"])
    sessions = tuple(Session(number, each[0].at, each) for number, each in enumerate(transcripts, 1))
    messages = {said.id: said for session in sessions for said in session.messages}
    questions = [Question(q["text"], q["kind"], frozenset(q["evidence"])) for q in user["questions"]]
    return History(name, part, Conversation(user["name"], "", "", sessions, messages, (), ()), questions)
