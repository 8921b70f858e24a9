"""Reads the customer-and-agent set, which a model wrote and labelled.

Each file in `data/customers/` is one customer's history and questions:

    = 2026-08-14                                    a session starts; "= yesterday" moves with the clock
    C: We moved to [Nottingham](home) last week!    the customer, with an answer marked and named
    A: Congratulations!                             the agent
    ? changed home: Which city are we in?           a question: its kind, and the name of its answer
    ? follow-up home: Message > Reply > Question    a question that is asked after one turn
    ? nothing: Tell me a joke                       a message for which nothing should be recalled

Beside it, a `.facts` file holds what a model extracted from the history, without seeing the marks or questions:

    D12:1 | Lives in Nottingham. | Lives in Leicester.      its message, its text, and any fact that it replaces

Everyone also has their language's routine sessions, which answer nothing. Tune only on `development`.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.locomo import Conversation, Message, Observation, Session
from memory_graph.model.vocabulary import Role

TOP = 3
NOTHING = "nothing"

_FOLDER = Path(__file__).parent / "data" / "customers"
_MARKED = re.compile(r"\[([^]]+)\]\((\w+)\)")
_QUESTION = re.compile(r"\? (?P<kind>[\w-]+) ?(?P<answer>\w*): (?P<turns>.+)")
_ROLES = {"C": Role.USER, "A": Role.ASSISTANT}

Answers = dict[str, str]
"""The marked words, by the id of their message."""


@dataclass(frozen=True)
class Found:
    """Something that was recalled."""

    text: str
    messages: Sequence[str]
    is_memory: bool


@dataclass(frozen=True)
class Question:
    kind: str
    text: str
    before: Sequence[str]
    """The message and the reply that a follow-up follows."""
    answers: Answers


@dataclass(frozen=True)
class Customer:
    language: str
    half: str
    conversation: Conversation
    questions: Sequence[Question]


def load_customers(now: datetime) -> list[Customer]:
    return [_customer(path, now) for path in sorted(_FOLDER.glob("??-*-*.txt"))]


def _customer(path: Path, now: datetime) -> Customer:
    language, half, name = path.stem.split("-")
    history, asked = path.read_text(encoding="utf-8").split("\n\n")[1:]
    routine = (_FOLDER / f"routine-{language}.txt").read_text(encoding="utf-8").split("\n\n")[1]
    answers: dict[str, Answers] = defaultdict(dict)
    blocks = re.split(r"^= ", f"{history}\n{routine}", flags=re.MULTILINE)[1:]
    # "yesterday" sorts after every date.
    sessions = tuple(_session(number, block, now, answers) for number, block in enumerate(sorted(blocks), 1))
    messages = {message.id: message for session in sessions for message in session.messages}
    questions = [_question(line, dict(answers)) for line in asked.splitlines()]
    facts = _standing_facts(path.with_suffix(".facts"))
    return Customer(language, half, Conversation(name, "", "", sessions, messages, (), facts), questions)


def _standing_facts(path: Path) -> tuple[Observation, ...]:
    facts: dict[str, Observation] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        message_id, text, *replaced = line.split(" | ")
        facts = {each: fact for each, fact in facts.items() if each not in replaced}
        facts[text] = Observation(text, (message_id,))
    return tuple(facts.values())


def _session(number: int, block: str, now: datetime, answers: dict[str, Answers]) -> Session:
    day, *lines = block.splitlines()
    at = (
        now - timedelta(1) if day == "yesterday" else datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)
    )
    messages = []
    for place, line in enumerate(lines, 1):
        id_, (role, text) = f"D{number}:{place}", line.split(": ", 1)
        for said, name in _MARKED.findall(text):
            answers[name][id_] = said
        messages.append(Message(id_, _ROLES[role], "", _MARKED.sub(r"\1", text), at))
    return Session(number, at, tuple(messages))


def _question(line: str, answers: dict[str, Answers]) -> Question:
    if not (parts := _QUESTION.fullmatch(line)):
        raise ValueError(f"Not a question: {line}")
    *before, text = parts["turns"].split(" > ")
    return Question(parts["kind"], text, before, {} if parts["kind"] == NOTHING else answers[parts["answer"]])
