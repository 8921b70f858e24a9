"""Measures the ranking's evidence recall on LoCoMo, in process, and fits its weights.

    python -m benchmarks.fit_ranking PATH/locomo.json          the shipped weights
    python -m benchmarks.fit_ranking PATH/locomo.json --fit    new ones, tested on conversations left out

Each conversation is ranked three ways: as bare messages, with the facts that the rule engine extracts, and
with the data set's own model-written observations as facts. Only hits that clear the cut-off count.
"""

import argparse
import asyncio
import hashlib
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from pathlib import Path

import numpy as np
import platformdirs

from benchmarks import locomo
from memory_graph.extraction.candidates import Utterance
from memory_graph.extraction.rules import extract_by_rules
from memory_graph.progress import silent
from memory_graph.recall.embedding import (
    LOCAL_MODELS,
    Embedder,
    Vectors,
    load_local_embedder,
    pack_vectors,
    unpack_vectors,
)
from memory_graph.recall.index import IndexedMemory, IndexedMessage, RecallIndex
from memory_graph.recall.passages import split_passages
from memory_graph.recall.ranking import Query, rank
from memory_graph.recall.signals import measure
from memory_graph.recall.tables import Scores
from memory_graph.recall.weights import CHOSEN, FITTED, WEIGHTS

HITS = 50
RIDGE = 0.2


@dataclass(frozen=True)
class Trial:
    """One conversation, indexed one way."""

    setting: str
    conversation: locomo.Conversation
    index: RecallIndex
    sources: Mapping[str, Sequence[str]]
    """The messages that each item comes from."""
    queries: Sequence[Query]


@dataclass(frozen=True)
class Example:
    """One question: each message's signals, and its share of the evidence."""

    conversation: str
    signals: Scores
    wanted: Scores


def embed_all(embedder: Embedder, texts: Sequence[str], cache: Path) -> dict[str, Vectors]:
    key = hashlib.sha256(repr((LOCAL_MODELS[embedder.name], texts)).encode()).hexdigest()
    if not (cache / key).exists():
        cache.mkdir(parents=True, exist_ok=True)
        (cache / key).write_bytes(pack_vectors(asyncio.run(embedder.embed(texts))))
    return dict(zip(texts, unpack_vectors((cache / key).read_bytes(), len(texts)), strict=True))


def as_fact(observation: locomo.Observation, conversation: locomo.Conversation) -> locomo.Observation:
    """Rastro's facts leave their subject out: "Paints sunsets", not "Melanie paints sunsets"."""
    speaker = conversation.messages[observation.sources[0]].speaker
    text = re.sub(rf"^{re.escape(speaker)}('s)? ", "", observation.text)
    return locomo.Observation(text[:1].upper() + text[1:], observation.sources)


def extracted_facts(conversation: locomo.Conversation) -> Iterator[locomo.Observation]:
    for said in conversation.messages.values():
        for candidate in extract_by_rules([Utterance(said.id, said.role, said.text, said.at)], []).candidates:
            yield locomo.Observation(candidate.text, (said.id,))


def trials_of(conversation: locomo.Conversation, embedder: Embedder, cache: Path) -> Iterator[Trial]:
    spans = {message.id: split_passages(message.text) for message in conversation.messages.values()}
    passages = {id_: [conversation.messages[id_].text[a:b] for a, b in found] for id_, found in spans.items()}
    texts = [text for found in passages.values() for text in found]
    texts += [question.text for question in conversation.questions]
    settings = {
        "messages": [],
        "messages and the rule engine's facts": list(extracted_facts(conversation)),
        "messages and observations": [as_fact(seen, conversation) for seen in conversation.observations],
    }
    texts += [fact.text for facts in settings.values() for fact in facts]
    vector = embed_all(embedder, texts, cache)
    now = conversation.sessions[-1].at + timedelta(days=1)
    queries = [Query(question.text, vector[question.text][None], now) for question in conversation.questions]

    for setting, facts in settings.items():
        index = RecallIndex()
        sources: dict[str, Sequence[str]] = {id_: [id_] for id_ in conversation.messages}
        for session in conversation.sessions:
            for position, said in enumerate(session.messages):
                vectors = np.array([vector[text] for text in passages[said.id]])
                place = (said.id, str(session.number), position)
                index.put_message(
                    IndexedMessage(
                        *place, said.role, said.speaker, said.text, said.at, spans[said.id], vectors
                    )
                )
        for number, fact in enumerate(facts):
            id_, at = f"fact {number}", conversation.messages[fact.sources[0]].at
            index.put_memory(
                IndexedMemory(id_, fact.text, vector[fact.text], at, at, False, True, fact.sources)
            )
            sources[id_] = fact.sources
        yield Trial(f"{embedder.name}, {setting}", conversation, index, sources, queries)


def evaluate(
    trial: Trial, weights: Mapping[str, float], cut: bool = True
) -> Iterator[tuple[locomo.Question, locomo.Recall]]:
    for question, query in zip(trial.conversation.questions, trial.queries, strict=True):
        ranking = rank(trial.index, query, weights=weights)
        lowest = ranking.cut_off if cut else -np.inf
        hits = [hit for hit in islice(ranking, HITS) if hit.score >= lowest]
        recalled = (message for hit in hits for message in trial.sources[hit.item_id])
        yield question, locomo.evidence_recall(trial.conversation, question, recalled)


def examples_of(trial: Trial) -> Iterator[Example]:
    ids = [item_id for item_id, _ in trial.index.labels]
    is_passage = ~trial.index.rows.rows["is_memory"]
    for question, query in zip(trial.conversation.questions, trial.queries, strict=True):
        measured = measure(trial.index, query, None).signals
        best_passages = is_passage & (measured.get("weaker_passage", 0) == 0)
        signals = np.stack([measured.get(name, np.zeros(len(ids))) for name in FITTED], axis=1)
        wanted = np.array([item_id in question.evidence for item_id in ids])[best_passages]
        yield Example(trial.conversation.id, signals[best_passages].astype(np.float32), wanted / wanted.sum())


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Minimises the listwise softmax loss, which is convex, by Newton's method."""
    weights = np.zeros(len(FITTED))
    for _ in range(40):
        gradient, hessian = RIDGE * weights, RIDGE * np.eye(len(weights))
        for example in examples:
            scores = example.signals @ weights
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            centred = example.signals - chances @ example.signals
            gradient += (chances - example.wanted) @ example.signals
            hessian += (centred.T * chances) @ centred
        change = np.linalg.solve(hessian, gradient)
        weights -= change / max(1, np.linalg.norm(change) / 2)  # Far from the least, a whole step overshoots.
        if np.abs(change).max() < 0.01:
            break
    return {name: round(float(weight), 1) for name, weight in zip(FITTED, weights, strict=True)}


def print_recall(trials: Sequence[Trial], weights: Mapping[str, Mapping[str, float]]) -> None:
    """`weights` has those to use on each conversation."""
    for setting in dict.fromkeys(trial.setting for trial in trials):
        chosen = [(trial, weights[trial.conversation.id]) for trial in trials if trial.setting == setting]
        uncut = [recall for trial, used in chosen for _, recall in evaluate(trial, used, cut=False)]
        print(f"\n{setting} (with no cut-off: {locomo.mean_recall(uncut)})")
        print(locomo.report([result for trial, used in chosen for result in evaluate(trial, used)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="LoCoMo's JSON file")
    parser.add_argument("--fit", action="store_true", help="fit new weights")
    parser.add_argument("--vectors", type=Path, default=Path(tempfile.gettempdir()) / "rastro-locomo-vectors")
    arguments = parser.parse_args()

    conversations = locomo.load_conversations(arguments.data)
    trials: list[Trial] = []
    for name in LOCAL_MODELS:
        embedder = load_local_embedder(name, platformdirs.user_cache_path("rastro"), silent)
        trials += [trial for each in conversations for trial in trials_of(each, embedder, arguments.vectors)]
    if not arguments.fit:
        print_recall(trials, {conversation.id: WEIGHTS for conversation in conversations})
        return

    examples = [example for trial in trials for example in examples_of(trial)]
    print("Fitted on every conversation:", fit(examples))
    print("\nEach conversation ranked with weights fitted on the others:")
    others = {each.id: [e for e in examples if e.conversation != each.id] for each in conversations}
    print_recall(trials, {left_out: {**fit(rest), **CHOSEN} for left_out, rest in others.items()})


if __name__ == "__main__":
    main()
