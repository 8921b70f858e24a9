"""Precision and recall of the rule-based extractor on model-labelled sentences.

    python -m benchmarks.rule_extractor [--verbose] [FILE...]

A candidate is right when an unmatched expectation has its kind and the candidate's text holds all its words.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from memory_graph.model.vocabulary import Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance
from memory_graph.text.plain import plain

DATA = Path(__file__).parent / "data"
SAID_AT = datetime(2024, 3, 10, 12, tzinfo=UTC)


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


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the rule-based extractor.")
    parser.add_argument("files", nargs="*", type=Path, default=sorted(DATA.glob("sentences_*.jsonl")))
    parser.add_argument("--verbose", action="store_true", help="list what was wrong or missed")
    arguments = parser.parse_args()
    for path in arguments.files:
        if not path.is_file():
            parser.error(f"{path} is not a file. Give a JSON Lines file like those in {DATA}.")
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
