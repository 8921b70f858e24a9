"""Fits the ranking's weights on the tuning users of each set, and tests each signal on sets left out.

    python -m benchmarks.fit_ranking --beam PATH --prefeval PATH --realtalk PATH --locomo PATH

It prints the weights. Then, for each signal, how much higher each set's loss is without it, when the weights are
fitted on the other sets alone. A signal earns its place if that is above zero on the whole.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from benchmarks import sets
from benchmarks.evidence import answers
from benchmarks.trials import CachedEmbedder, Trial, extracted_facts
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.progress import silent
from memory_graph.ranking.signals import measure
from memory_graph.ranking.tables import Scores
from memory_graph.ranking.view import View
from memory_graph.ranking.weights import CHOSEN, FITTED

_RIDGE = 0.0015
# Each set counts as one, whatever its size, but for the largest and the easiest.
_EMPHASIS = {sets.LOCOMO: 2, sets.PREFEVAL: 0.5}


@dataclass(frozen=True)
class Example:
    """One question: each shortlisted row's signals, and how much it is wanted."""

    set: str
    signals: Scores
    wanted: Scores
    given: Scores
    """What the signals that are not fitted add."""


def examples_of(history: sets.History, embed: CachedEmbedder, now: datetime) -> Iterator[Example]:
    """None for a question with no evidence on the shortlist: no weights would bring it back."""
    trial = Trial(history.conversation, extracted_facts(history.conversation), embed)
    rows, view = list(trial.rows.values()), View.of(trial.index, None)
    for question in history.questions:
        measured = measure(view, trial.query(question, now))
        found, signals = [rows[row] for row in measured.shortlist], measured.signals
        if not any(answers(question, each) for each in found):
            continue
        # Of each evidence message, the row that matches best is the one wanted.
        worst_first = np.argsort(signals["similarity"] + 0.3 * signals["keywords"])
        best = {found[place].messages[0]: place for place in worst_first if answers(question, found[place])}
        wanted = np.zeros(len(found))
        # A question with four pieces of evidence counts double, or the easy ones would set every weight.
        wanted[list(best.values())] = len(question.evidence) ** -0.5
        given = np.sum([weight * signals[name] for name, weight in CHOSEN.items() if name in signals], axis=0)
        yield Example(history.set, np.array([signals[name] for name in FITTED], np.float64).T, wanted, given)


def balanced(examples: Sequence[Example]) -> list[Example]:
    totals: Counter[str] = Counter()
    for each in examples:
        totals[each.set] += each.wanted.sum()
    return [replace(e, wanted=e.wanted * _EMPHASIS.get(e.set, 1) / totals[e.set]) for e in examples]


def chances(example: Example, weights: Scores) -> Scores:
    scores = example.signals @ weights + example.given
    odds: Scores = np.exp(scores - scores.max())
    return odds / float(odds.sum())


def fit(examples: Sequence[Example], without: str | None = None) -> Scores:
    """Minimises the listwise softmax loss by Newton's method. It is convex, so the start only saves time."""
    used = np.array([name != without for name in FITTED])
    weights: Scores = np.array(list(FITTED.values())) * used
    for _ in range(40):
        gradient, hessian = _RIDGE * weights, _RIDGE * np.eye(len(weights))
        for example in examples:
            chance = chances(example, weights)
            centred = (example.signals - chance @ example.signals) * used
            gradient -= example.wanted @ centred
            hessian += example.wanted.sum() * ((centred.T * chance) @ centred)
        change = np.linalg.solve(hessian, gradient)
        weights -= change / max(1, np.linalg.norm(change) / 2)  # Far from the least, a whole step overshoots.
        if np.abs(change).max() < 0.02:
            break
    return weights


def left_out_loss(examples: Sequence[Example], left_out: str, without: str | None = None) -> float:
    weights = fit([each for each in examples if each.set != left_out], without)
    own = [each for each in examples if each.set == left_out]
    return -sum(float(e.wanted @ np.log(chances(e, weights))) for e in own) / _EMPHASIS.get(left_out, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    sets.add_arguments(parser)
    parser.add_argument("--vectors", type=Path, default=cache_dir() / "benchmark-vectors", help="the cache")
    arguments, now = parser.parse_args(), datetime.now(UTC)

    embed = CachedEmbedder(load_local_embedder("multilingual", cache_dir(), silent), arguments.vectors)
    tuning = (each for each in sets.load_histories(arguments, now) if each.part == sets.TUNING)
    examples = balanced([example for each in tuning for example in examples_of(each, embed, now)])
    print("FITTED:", dict(zip(FITTED, fit(examples).round(1).tolist(), strict=True)))
    losses = {name: left_out_loss(examples, name) for name in dict.fromkeys(each.set for each in examples)}
    print(" " * 16 + "".join(f"{name:>11}" for name in losses))
    for signal in FITTED:
        rises = (left_out_loss(examples, name, signal) - loss for name, loss in losses.items())
        print(f"{signal:16}" + "".join(f"{rise:+11.3f}" for rise in rises))


if __name__ == "__main__":
    main()
