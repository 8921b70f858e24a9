"""Measures the ranking in this process, on LoCoMo and the customers, and fits it.

    python -m benchmarks.fit_ranking PATH/locomo.json          the shipped weights
    python -m benchmarks.fit_ranking PATH/locomo.json --fit    new ones, tested on conversations left out

Facts come from the rule engine. Each set is ranked again with its model-written facts, to show what a language
model's extraction would do. Only hits that clear the cut-off count. The held-out customers are never fitted on.
"""

import argparse
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs

from benchmarks import customers, locomo
from benchmarks.trials import CachedEmbedder, Trial, extracted_facts, observed_facts
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.progress import silent
from memory_graph.ranking.ranking import Query
from memory_graph.ranking.signals import measure
from memory_graph.ranking.tables import Scores
from memory_graph.ranking.weights import FITTED, FITTED_ON_CUSTOMERS, WEIGHTS, Weights

RIDGE = 0.5
CUSTOMER_RIDGE = 0.3
CUSTOMER_EMPHASIS = 3  # LoCoMo has ten times the questions, and would drown them out.
FIRST_PERSON_EMPHASIS = 0.2
NOW = datetime(2026, 12, 1, 9, tzinfo=UTC)


@dataclass(frozen=True)
class Example:
    """One question: each passage's signals, and how much it is wanted."""

    conversation: str
    signals: Scores
    wanted: Scores
    given: Scores | float = 0
    """What the signals that are not being fitted add."""


def locomo_queries(trial: Trial) -> Iterator[tuple[locomo.Question, Query]]:
    questions, now = trial.conversation.questions, trial.conversation.sessions[-1].at + timedelta(days=1)
    return zip(questions, trial.queries([[each.text] for each in questions], now), strict=True)


def in_first_person(conversation: locomo.Conversation) -> locomo.Conversation:
    """With the questions about its user alone, asked by that user. Unlike the customers', they often share
    words with their answers."""
    name = re.escape(conversation.user)
    questions = tuple(
        replace(each, text=re.sub(name, "I", re.sub(f"{name}'s", "my", each.text)))
        for each in conversation.questions
        if conversation.user in each.text and conversation.assistant not in each.text
    )
    return replace(conversation, questions=questions)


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
    for query, wanted in wanted_rows(trial, customer):
        yield from example_of(trial, query, wanted, CUSTOMER_EMPHASIS if customer else 1)


def wanted_rows(trial: Trial, customer: customers.Customer | None) -> Iterator[tuple[Query, list[bool]]]:
    rows = trial.rows.values()
    if customer:
        for asked, query in customer_queries(trial, customer):
            yield query, list(map(asked.is_answered_by, rows))
    else:
        for question, query in locomo_queries(trial):
            yield query, [row.messages[0] in question.evidence for row in rows]


def own_examples_of(trial: Trial, customer: customers.Customer | None) -> Iterator[Example]:
    """For the weights of queries that name no speaker. Facts compete too."""
    for query, wanted in wanted_rows(trial, customer):
        measured = measure(trial.index, query, None)
        marks = np.array(wanted)[measured.shortlist] * (1 if customer else FIRST_PERSON_EMPHASIS)
        if marks.any() and not measured.names_someone:
            signals, none = measured.signals, np.zeros(len(marks))
            free: Scores = np.stack([signals.get(name, none) for name in FITTED_ON_CUSTOMERS], axis=1)
            others = signals.keys() - FITTED_ON_CUSTOMERS.keys()
            given = sum((WEIGHTS.about_someone[name] * signals[name] for name in others), none)
            yield Example(trial.conversation.id, free, marks / np.count_nonzero(marks), given)


def fit_on_customers(examples: Sequence[Example]) -> dict[str, float]:
    """There are few, so each weight is drawn towards the one that all the data gave it."""
    usual = {name: FITTED.get(name, 0) for name in FITTED_ON_CUSTOMERS}
    return fit(examples, usual, CUSTOMER_RIDGE, np.array(list(usual.values())))


def fit(
    examples: Sequence[Example],
    start: Mapping[str, float] = FITTED,
    ridge: float = RIDGE,
    towards: Scores | float = 0,
) -> dict[str, float]:
    """Minimises the listwise softmax loss by Newton's method. It is convex, so the start only saves time."""
    weights = np.array(list(start.values()), np.float64)
    for _ in range(40):
        gradient, hessian = ridge * (weights - towards), ridge * np.eye(len(weights))
        for example in examples:
            scores = example.signals @ weights.astype(np.float32) + example.given
            chances, emphasis = np.exp(scores - scores.max()), example.wanted.sum()
            chances /= chances.sum()
            centred = example.signals - chances @ example.signals
            gradient -= example.wanted @ centred
            hessian += emphasis * ((centred.T * chances) @ centred)
        change = np.linalg.solve(hessian, gradient)
        weights -= change / max(1, np.linalg.norm(change) / 2)  # Far from the least, a whole step overshoots.
        if np.abs(change).max() < 0.02:
            break
    return {name: round(float(weight), 1) for name, weight in zip(start, weights, strict=True)}


@dataclass(frozen=True)
class Run:
    setting: str
    trial: Trial
    customer: customers.Customer | None = None
    fits_shared: bool = False
    fits_own: bool = False


def runs_of(conversations: Sequence[locomo.Conversation], embed: CachedEmbedder) -> Iterator[Run]:
    model = embed.embedder.name
    for each in conversations:
        yield Run(f"{model}, LoCoMo", Trial(each, extracted_facts(each), embed), fits_shared=True)
        yield Run(f"{model}, LoCoMo with observations", Trial(each, observed_facts(each), embed))
        trial = Trial(in_first_person(each), extracted_facts(each), embed)
        yield Run(f"{model}, LoCoMo in the first person", trial, fits_own=True)
    for customer in customers.load_customers(NOW):
        talk = customer.conversation
        fitted = customer.half == "development" and (model, customer.language) != ("english", "es")
        yield Run(f"{model}, customers", Trial(talk, extracted_facts(talk), embed), customer, fitted, fitted)
        yield Run(
            f"{model}, customers, a model's facts",
            Trial(talk, talk.observations, embed),
            customer,
            fits_own=fitted,
        )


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
    for name in EMBEDDING_MODELS:
        embedder = load_local_embedder(name, platformdirs.user_cache_path("rastro"), silent)
        runs += runs_of(conversations, CachedEmbedder(embedder, arguments.vectors))
    if not arguments.fit:
        print_recall(runs, lambda _: WEIGHTS)
        return

    examples = [e for run in runs if run.fits_shared for e in examples_of(run.trial, run.customer)]
    own = [e for run in runs if run.fits_own for e in own_examples_of(run.trial, run.customer)]
    print("FITTED:", fit(examples), "\nFITTED_ON_CUSTOMERS:", fit_on_customers(own))
    print("\nEach conversation ranked with weights fitted on the others:")

    @cache
    def without(id_: str) -> Weights:
        shared, customers_own = ([e for e in each if e.conversation != id_] for each in (examples, own))
        return Weights.of(fit(shared), fit_on_customers(customers_own))

    print_recall(runs, without)


if __name__ == "__main__":
    main()
