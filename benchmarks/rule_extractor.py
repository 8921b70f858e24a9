"""Precision and recall of the rule-based extractor on model-labelled sentences.

    python -m benchmarks.rule_extractor [--verbose] [FILE...]
    python -m benchmarks.rule_extractor --list tuning|held-out ordinary.json realtalk.json

A candidate is right when an unmatched expectation has its kind and the candidate's text holds all its words.

`--list` prints what the rules make of real messages, beside their words, for a reader to label. Every second
message of `ordinary.json`, and every second chat of `realtalk.json`, is held out.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import pairwise, product
from pathlib import Path
from typing import Any

from memory_graph.model.vocabulary import Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance
from memory_graph.text.plain import plain

DATA = Path(__file__).parent / "data"
SAID_AT = datetime(2024, 3, 10, 12, tzinfo=UTC)
PARTS = ("tuning", "held-out")
AROUND = 60


@dataclass
class Score:
    sentences: int = 0
    right: int = 0
    wrong: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    @property
    def precision(self) -> float:
        return self.right / max(1, self.right + len(self.wrong))

    @property
    def recall(self) -> float:
        return self.right / max(1, self.right + len(self.missed))


def score_file(path: Path) -> dict[str, Score]:
    """The score in each language."""
    scores: dict[str, Score] = defaultdict(Score)
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.strip():
            case = json.loads(line)
            _score_case(case, scores[case["lang"]])
    return dict(scores)


def _score_case(case: dict[str, Any], score: Score) -> None:
    unmatched = list(case["expect"])
    proposal = extract_by_rules([Utterance("message", Role(case["role"]), case["text"], SAID_AT)], [])
    for candidate in proposal.candidates:
        text = plain(candidate.text)
        for expected in unmatched:
            if expected["kind"] == candidate.kind and all(plain(word) in text for word in expected["words"]):
                unmatched.remove(expected)
                score.right += 1
                break
        else:
            score.wrong.append(f"{case['text']} -> {candidate.kind} {candidate.text}")
    score.sentences += 1
    score.missed += [f"{case['text']} -> {expected['kind']} {expected['words']}" for expected in unmatched]


def _conversations(path: Path, part: str) -> Iterator[list[str]]:
    data, chosen = json.loads(path.read_text(encoding="utf-8")), slice(PARTS.index(part), None, 2)
    if isinstance(data, dict):
        yield from ([text] for texts in data.values() for text in texts[chosen])
    else:
        yield from (
            [each["text"] for each in session] for chat in data[chosen] for session in chat["sessions"]
        )


def list_memories(path: Path, part: str) -> None:
    """Reads each message as a user's and, in a chat between two people, also as an agent's."""
    messages = memories = 0
    for texts in _conversations(path, part):
        messages += len(texts)
        roles = (Role.USER, Role.ASSISTANT) if len(texts) > 1 else (Role.USER,)
        for (before, text), role in product(pairwise(["", *texts]), roles):
            asked = Utterance("before", Role.ASSISTANT, before, SAID_AT)
            for found in extract_by_rules(
                [Utterance("message", role, text, SAID_AT)], [], [asked]
            ).candidates:
                memories += 1
                words = text[max(0, found.evidence.start - AROUND) : found.evidence.end + AROUND]
                print(f"{memories}. {found.text}\t{words!r}")
    print(f"{path.name}, {part}: {memories} memories from {messages} messages")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the rule-based extractor.")
    parser.add_argument("files", nargs="*", type=Path, default=sorted(DATA.glob("sentences_*.jsonl")))
    parser.add_argument("--verbose", action="store_true", help="list what was wrong or missed")
    parser.add_argument("--list", choices=PARTS, help="list the memories in that part of real messages")
    arguments = parser.parse_args()
    for path in arguments.files:
        if not path.is_file():
            parser.error(f"{path} is not a file. Give a JSON Lines file like those in {DATA}.")
        if arguments.list:
            list_memories(path, arguments.list)
            continue
        for language, score in sorted(score_file(path).items()):
            print(
                f"{path.name} {language}: {score.sentences} sentences, "
                f"precision {score.precision:.1%} ({score.right}/{score.right + len(score.wrong)}), "
                f"recall {score.recall:.1%} ({score.right}/{score.right + len(score.missed)})"
            )
            if arguments.verbose:
                for label, lines in (("wrong", score.wrong), ("missed", score.missed)):
                    for line in lines:
                        print(f"  {label}: {line}")


if __name__ == "__main__":
    main()
