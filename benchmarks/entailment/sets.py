"""The model-labelled sets. The adapter is fitted on `training`, and thresholds are chosen on `tuning`."""

import json
import random
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from memory_graph.entailment import framing
from memory_graph.entailment.framing import Pair, Words
from memory_graph.entailment.values import compare_values
from memory_graph.model.vocabulary import CommitmentState, Role

TODAY = date(2026, 12, 29)
"""When everything in them was said."""
ENTAILS, NEUTRAL, CONTRADICTS = range(3)

_FOLDER = Path(__file__).parents[1] / "data" / "entailment"


class Example(NamedTuple):
    """A pair, and whether one of the model's labels holds of it."""

    pair: Pair
    label: int
    holds: bool


def read(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (_FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()]


def words_of(line: dict[str, Any]) -> Words:
    return Words(line["said"], line.get("before") or "", Role(line.get("by", "user").upper()))


def training_examples() -> Iterator[Example]:
    for name, frame in ("facts_training", framing.of_a_fact), ("promises_training", framing.of_a_promise):
        for line in read(name):
            words = words_of(line)
            for claim in (*line["right"], *line["wrong"]):
                reworded, unsaid = compare_values(claim, f"{words.said}\n{words.before}", TODAY)
                if not unsaid:
                    yield Example(frame(words, reworded), ENTAILS, claim in line["right"])
    for line in read("closings_training"):
        for state in CommitmentState.DONE, CommitmentState.ABANDONED:
            pair = framing.of_a_closing(words_of(line), line["commitment"], state)
            yield Example(pair, ENTAILS, state == line["state"])
    yield from _changes(read("changes_training"))
    for line in read("forgetting_training"):
        yield Example(framing.of_a_request_to_forget(words_of(line)), ENTAILS, line["asks"])
    for line in read("objections_training"):
        yield Example(framing.of_an_objection(words_of(line)), ENTAILS, line["objects"])


def _changes(lines: list[dict[str, Any]]) -> Iterator[Example]:
    chance = random.Random(0)
    for line in lines:
        for later in (*line["replaced_by"], *line["stands_beside"]):
            yield Example(_against(later, line["old"]), CONTRADICTS, later in line["replaced_by"])
        # Without these, "I have stopped…" is learned to end any fact at all.
        others = [each["old"] for each in lines if each["language"] == line["language"] and each is not line]
        for later in line["replaced_by"] if others else ():
            yield Example(_against(later, chance.choice(others)), CONTRADICTS, False)


def _against(later: dict[str, str], old: str) -> Pair:
    if "said" in later:
        return framing.of_a_fact(Words(later["said"]), old)
    return framing.of_two_facts(later["new"], old)
