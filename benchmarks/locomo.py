"""Reads LoCoMo and scores evidence recall on it.

The conversations, questions and evidence labels are the work of Maharana et al., "Evaluating Very Long-Term
Conversational Memory of LLM Agents" (2024): `data/locomo10.json` in snap-research/LoCoMo, CC BY-NC 4.0. The
data is not part of this project, so benchmarks take its path as an argument.

Evidence recall is the share of a question's evidence messages that the recalled items come from, averaged
over questions. It needs no judge, and is not comparable with published answer accuracy.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from memory_graph.model.vocabulary import Role

CATEGORIES = {1: "several sessions", 2: "time", 3: "inference", 4: "one session"}
TOP = 10
TOKEN_BUDGET = 1_000

_DIALOG_ID = re.compile(r"D:?(\d+):(\d+)")


@dataclass(frozen=True)
class Message:
    id: str
    role: Role
    speaker: str
    text: str
    """With the caption of its photo, if it has one."""
    at: datetime

    @property
    def line(self) -> str:
        """The dated, attributed line whose length the budget counts."""
        return f"[{self.at.day} {self.at:%B %Y}] {self.speaker}: {self.text}"


@dataclass(frozen=True)
class Session:
    number: int
    at: datetime
    messages: tuple[Message, ...]


@dataclass(frozen=True)
class Question:
    text: str
    category: int
    evidence: frozenset[str]


@dataclass(frozen=True)
class Observation:
    """A fact that a model wrote for the data set."""

    text: str
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Conversation:
    id: str
    user: str
    assistant: str
    sessions: tuple[Session, ...]
    messages: Mapping[str, Message]
    questions: tuple[Question, ...]
    observations: tuple[Observation, ...]


@dataclass(frozen=True)
class Recall:
    at_top: float
    in_budget: float

    def __str__(self) -> str:
        return f"{self.at_top:.1%} at {TOP}, {self.in_budget:.1%} in {TOKEN_BUDGET:,} tokens"


def load_conversations(path: Path) -> list[Conversation]:
    return [_conversation(sample) for sample in json.loads(path.read_text(encoding="utf-8"))]


def evidence_recall(conversation: Conversation, question: Question, recalled: Iterable[str]) -> Recall:
    """Scores the ids of the messages that the hits come from, best first. Repeats are counted once."""
    ranked = list(dict.fromkeys(recalled))
    affordable, tokens = [], 0.0
    for message_id in ranked:
        tokens += len(conversation.messages[message_id].line) / 4
        if tokens > TOKEN_BUDGET:
            break
        affordable.append(message_id)
    wanted = question.evidence
    return Recall(
        at_top=len(wanted.intersection(ranked[:TOP])) / len(wanted),
        in_budget=len(wanted.intersection(affordable)) / len(wanted),
    )


def mean_recall(recalls: Sequence[Recall]) -> Recall:
    return Recall(fmean(r.at_top for r in recalls), fmean(r.in_budget for r in recalls))


def report(results: Sequence[tuple[Question, Recall]]) -> str:
    """The mean over all questions, then over each category."""
    groups = {"all": [recall for _, recall in results]}
    for category, name in CATEGORIES.items():
        groups[name] = [recall for question, recall in results if question.category == category]
    return "\n".join(
        f"{name:>16} ({len(group):4}): {mean_recall(group)}" for name, group in groups.items() if group
    )


def _conversation(sample: dict[str, Any]) -> Conversation:
    talk = sample["conversation"]
    numbers = sorted(int(key[8:]) for key in talk if re.fullmatch(r"session_\d+", key))
    sessions = tuple(_session(talk, number) for number in numbers)
    messages = {message.id: message for session in sessions for message in session.messages}

    def known_ids(labels: Any) -> tuple[str, ...]:
        # Some labels are malformed ("D8:6; D9:17", "D:11:26") and some name no message.
        ids = (f"D{int(session)}:{int(place)}" for session, place in _DIALOG_ID.findall(str(labels)))
        return tuple(found for found in ids if found in messages)

    questions = tuple(
        Question(entry["question"], entry["category"], frozenset(evidence))
        for entry in sample["qa"]
        if entry["category"] in CATEGORIES and (evidence := known_ids(entry["evidence"]))
    )
    observations = tuple(
        Observation(text, sources)
        for by_speaker in sample.get("observation", {}).values()
        for entries in by_speaker.values()
        for text, *labels in entries
        if (sources := known_ids(labels))
    )
    return Conversation(
        sample["sample_id"], talk["speaker_a"], talk["speaker_b"], sessions, messages, questions, observations
    )


def _session(talk: dict[str, Any], number: int) -> Session:
    stamp = talk[f"session_{number}_date_time"]
    at = datetime.strptime(stamp, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
    messages = tuple(
        Message(
            id=said["dia_id"],
            role=Role.USER if said["speaker"] == talk["speaker_a"] else Role.ASSISTANT,
            speaker=said["speaker"],
            text=said["text"] + (f" [photo: {said['blip_caption']}]" if said.get("blip_caption") else ""),
            at=at,
        )
        for said in talk[f"session_{number}"]
    )
    return Session(number, at, messages)
