"""Measures the ranking in this process, on LoCoMo and the development half of the customers, and fits it.

    python -m benchmarks.fit_ranking PATH/locomo.json          the shipped weights
    python -m benchmarks.fit_ranking PATH/locomo.json --fit    new ones, tested on conversations left out

Facts come from the rule engine. LoCoMo is ranked again with its own model-written observations as facts, to
show what a language model's extraction would do. Only hits that clear the cut-off count.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import platformdirs

from benchmarks import customers, locomo
from benchmarks.trials import CachedEmbedder, Trial, extracted_facts, observed_facts
from memory_graph.progress import silent
from memory_graph.recall.embedding import LOCAL_MODELS, load_local_embedder
from memory_graph.recall.ranking import Query
from memory_graph.recall.signals import measure
from memory_graph.recall.tables import Scores
from memory_graph.recall.weights import CHOSEN, FITTED, WEIGHTS

RIDGE = 0.5
CUSTOMER_EMPHASIS = 3  # LoCoMo has ten times the questions, and would drown them out.
NOW = datetime(2026, 12, 1, 9, tzinfo=UTC)

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Example:
    """One question: each passage's signals, and how much it is wanted."""

    conversation: str
    signals: Scores
    wanted: Scores


def locomo_queries(trial: Trial) -> Iterator[tuple[locomo.Question, Query]]:
    questions, now = trial.conversation.questions, trial.conversation.sessions[-1].at + timedelta(days=1)
    return zip(questions, trial.queries([[each.text] for each in questions], now), strict=True)


def customer_queries(
    trial: Trial, customer: customers.Customer
) -> Iterator[tuple[customers.Question, Query]]:
    turns = [[*each.before, each.text] for each in customer.questions]
    return zip(customer.questions, trial.queries(turns, NOW), strict=True)


def example_of(trial: Trial, query: Query, wanted: Sequence[bool], emphasis: float) -> Iterator[Example]:
    """Nothing, if no wanted passage is on the shortlist: no weights would bring it back."""
    measured = measure(trial.index, query, None)
    passages = ~trial.index.rows.rows["is_memory"][measured.shortlist]
    marks = np.array(wanted)[measured.shortlist][passages]
    if not marks.any():
        return
    signals = np.stack([measured.signals.get(name, np.zeros(len(passages))) for name in FITTED], axis=1)
    # A question with four pieces of evidence counts double, or the easy ones would set every weight.
    yield Example(
        trial.conversation.id, signals[passages].astype(np.float32), marks * emphasis / marks.sum() ** 0.5
    )


def examples_of(trial: Trial, customer: customers.Customer | None) -> Iterator[Example]:
    rows = trial.rows.values()
    if not customer:
        for question, query in locomo_queries(trial):
            yield from example_of(trial, query, [row.messages[0] in question.evidence for row in rows], 1)
        return
    for asked, query in customer_queries(trial, customer):
        if asked.answers:
            yield from example_of(trial, query, list(map(asked.is_answered_by, rows)), CUSTOMER_EMPHASIS)


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Minimises the listwise softmax loss by Newton's method. It is convex, so the start only saves time."""
    weights = np.array(list(FITTED.values()))
    for _ in range(40):
        gradient, hessian = RIDGE * weights, RIDGE * np.eye(len(weights))
        for example in examples:
            scores = example.signals @ weights.astype(np.float32)
            chances, emphasis = np.exp(scores - scores.max()), example.wanted.sum()
            chances /= chances.sum()
            centred = example.signals - chances @ example.signals
            gradient -= example.wanted @ centred
            hessian += emphasis * ((centred.T * chances) @ centred)
        change = np.linalg.solve(hessian, gradient)
        weights -= change / max(1, np.linalg.norm(change) / 2)  # Far from the least, a whole step overshoots.
        if np.abs(change).max() < 0.02:
            break
    return {name: round(float(weight), 1) for name, weight in zip(FITTED, weights, strict=True)}


@dataclass(frozen=True)
class Run:
    setting: str
    trial: Trial
    customer: customers.Customer | None = None
    is_fitted_on: bool = True


def runs_of(conversations: Sequence[locomo.Conversation], embed: CachedEmbedder) -> Iterator[Run]:
    model = embed.embedder.name
    for each in conversations:
        yield Run(f"{model}, LoCoMo", Trial(each, extracted_facts(each), embed))
        yield Run(f"{model}, LoCoMo with observations", Trial(each, observed_facts(each), embed), None, False)
    for customer in customers.load_customers(NOW):
        if customer.half == "development":
            trial = Trial(customer.conversation, extracted_facts(customer.conversation), embed)
            yield Run(f"{model}, customers", trial, customer, (model, customer.language) != ("english", "es"))


def print_recall(runs: Sequence[Run], weights_for: Callable[[str], Weights]) -> None:
    recalls, results = defaultdict(list), defaultdict(list)
    for run in runs:
        trial, weights = run.trial, weights_for(run.trial.conversation.id)
        if run.customer:
            memories = [row for row in trial.rows.values() if row.is_memory]
            for asked, query in customer_queries(trial, run.customer):
                results[run.setting].append(
                    customers.Result(run.customer, asked, trial.recall(query, weights), memories)
                )
            continue
        for question, query in locomo_queries(trial):
            recalled = (message for found in trial.recall(query, weights) for message in found.messages)
            recalls[run.setting].append(
                (question, locomo.evidence_recall(trial.conversation, question, recalled))
            )
    for setting, scored in recalls.items():
        print(f"\n{setting}\n{locomo.report(scored)}")
    for setting, answered in results.items():
        print(f"\n{setting}\n{customers.report(answered)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="LoCoMo's JSON file")
    parser.add_argument("--fit", action="store_true", help="fit new weights")
    parser.add_argument("--vectors", type=Path, default=Path(tempfile.gettempdir()) / "rastro-locomo-vectors")
    arguments = parser.parse_args()

    conversations = locomo.load_conversations(arguments.data)
    runs: list[Run] = []
    for name in LOCAL_MODELS:
        embedder = load_local_embedder(name, platformdirs.user_cache_path("rastro"), silent)
        runs += runs_of(conversations, CachedEmbedder(embedder, arguments.vectors))
    if not arguments.fit:
        print_recall(runs, lambda _: WEIGHTS)
        return

    examples = [
        example for run in runs if run.is_fitted_on for example in examples_of(run.trial, run.customer)
    ]
    print("Fitted on every conversation:", fit(examples))
    print("\nEach conversation ranked with weights fitted on the others:")
    left_out = {example.conversation for example in examples}
    weights = {id_: fit([each for each in examples if each.conversation != id_]) for id_ in left_out}
    print_recall(runs, lambda id_: {**weights[id_], **CHOSEN})


if __name__ == "__main__":
    main()
