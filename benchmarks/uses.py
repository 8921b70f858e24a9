"""How many of the memories that a reply used are found, and how many are named in error.

    python -m benchmarks.uses [--set tuning] [--embedder english] [--mistakes]

The sets in `data/` are model-written and model-labelled. The method was fitted to `uses_training*.jsonl`, and its
thresholds to `uses_tuning.jsonl`. The two held-out sets were written apart, and their mistakes are never shown.
"""

import argparse
import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import Embedder, load_local_embedder
from memory_graph.entailment.judging import Entailment
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.model.vocabulary import Role, UseRelation
from memory_graph.progress import silent
from memory_graph.text.passages import Span
from memory_graph.text.terms import content_terms
from memory_graph.traces.use_estimates import estimate_uses
from memory_graph.uses.clauses import split_clauses
from memory_graph.uses.exchange import FoundUse, Said, TracedExchange

DATA = Path(__file__).parent / "data"
_LONG = 60  # Words.
_BASELINE_THRESHOLD = 0.59  # Its best on the tuning set.


class Label(NamedTuple):
    memory: int
    contradicts: bool
    span: Span
    quiet: bool
    """The reply honours the memory without mentioning it."""


class Reply(NamedTuple):
    language: str
    exchange: TracedExchange
    labels: list[Label]


Result = tuple[Reply, list[FoundUse]]

_GROUPS: dict[str, Callable[[Reply], bool]] = {
    "all": lambda reply: True,
    "English": lambda reply: reply.language == "en",
    "Spanish": lambda reply: reply.language == "es",
    "short": lambda reply: len(reply.exchange.reply.split()) < _LONG,
    "long": lambda reply: len(reply.exchange.reply.split()) >= _LONG,
}


def load_replies(path: Path) -> list[Reply]:
    users = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
    return [_reply(user, turn) for user in users for turn in user["turns"]]


def _reply(user: dict[str, Any], turn: dict[str, Any]) -> Reply:
    ids, labels = [each["id"] for each in user["memories"]], []
    for use in turn["uses"]:
        start = turn["reply"].index(use["quote"])
        span = start, start + len(use["quote"])
        labels.append(Label(ids.index(use["memory"]), use["relation"] == "GOES_AGAINST", span, use["quiet"]))
    said = [Said(Role(each["role"].upper()), each["text"]) for each in turn["transcript"]]
    memories = [each["text"] for each in user["memories"]]
    exchange = TracedExchange(turn["reply"], memories, [*said, Said(Role.USER, turn["message"])])
    return Reply(user["language"], exchange, labels)


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


async def baseline(exchange: TracedExchange, embedder: Embedder) -> list[FoundUse]:
    """A memory's best cosine with a clause, plus the share of its keywords that only the reply has."""
    spans = split_clauses(exchange.reply)
    clauses = await embedder.embed([exchange.reply[start:end] for start, end in spans])
    new = content_terms(exchange.reply).difference(*(content_terms(s.text) for s in exchange.conversation))
    findings = []
    for memory, row in enumerate(await embedder.embed(exchange.memories) @ clauses.T):
        keywords = content_terms(exchange.memories[memory])
        if keywords & new and row.max() + len(keywords & new) / len(keywords) >= _BASELINE_THRESHOLD:
            findings.append(FoundUse(memory, UseRelation.DRAWS_ON, spans[row.argmax()], 1))
    return findings


def summary(results: Sequence[Result]) -> str:
    """A use is a memory and a reply, whatever their relation. A contradiction must also be called one."""
    outcomes: defaultdict[str, list[bool]] = defaultdict(list)
    alarms = 0
    for reply, findings in results:
        relations = {each.memory: each.relation for each in findings}
        for finding in findings:
            labels = [each for each in reply.labels if each.memory == finding.memory]
            outcomes["precision"].append(bool(labels))
            if labels:
                outcomes["right words"].append(any(overlap(each.span, finding.span) for each in labels))
            if finding.relation == UseRelation.CONTRADICTS:
                alarms += not any(each.contradicts for each in labels)
        for memory in {each.memory for each in reply.labels}:
            labels = [each for each in reply.labels if each.memory == memory]
            outcomes["recall"].append(memory in relations)
            quiet = all(each.quiet for each in labels)
            outcomes["recall of quiet uses" if quiet else "recall of the rest"].append(memory in relations)
            if any(each.contradicts for each in labels):
                outcomes["contradictions"].append(relations.get(memory) == UseRelation.CONTRADICTS)
    shares = (
        f"{name} {sum(each)}/{len(each)} ({fmean(each):.0%})" for name, each in sorted(outcomes.items())
    )
    return f"{', '.join(shares)}, false alarms {alarms} in {len(results)} replies"


def mistakes(reply: Reply, findings: Sequence[FoundUse]) -> Iterator[str]:
    found = {(each.memory, each.relation == UseRelation.CONTRADICTS): each.span for each in findings}
    labelled = {(each.memory, each.contradicts): each.span for each in reply.labels}
    for kind, spans, others in (("missed", labelled, found), ("false", found, labelled)):
        for memory, contradicts in spans.keys() - others.keys():
            words = reply.exchange.reply[slice(*spans[memory, contradicts])]
            yield f"{kind} {'contradiction' if contradicts else 'use'}: {reply.exchange.memories[memory]!r} {words!r}"


async def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the estimate of what a reply used.")
    parser.add_argument("--set", choices=("heldout", "heldout_2", "tuning"), default="heldout")
    parser.add_argument("--embedder", choices=EMBEDDING_MODELS, default="multilingual")
    parser.add_argument("--mistakes", action="store_true", help="print those made on the tuning set")
    arguments = parser.parse_args()
    replies = load_replies(DATA / f"uses_{arguments.set}.jsonl")
    embedder, entailment = (
        load_local_embedder(arguments.embedder, cache_dir(), silent),
        Entailment(cache_dir()),
    )
    estimate = partial(estimate_uses, embedder=embedder, entailment=entailment)
    await entailment.load()

    results, seconds = [], []
    for reply in replies:
        # A fact's vector is stored with it.
        stored = dict(
            zip(reply.exchange.memories, await embedder.embed(reply.exchange.memories), strict=True)
        )
        started = time.process_time()
        results.append((reply, (await estimate(reply.exchange, stored)).findings))
        seconds.append(time.process_time() - started)
    for name, belongs in _GROUPS.items():
        print(f"{name:8} {summary([each for each in results if belongs(each[0])])}")
    print(f"baseline {summary([(reply, await baseline(reply.exchange, embedder)) for reply in replies])}")
    seconds.sort()
    mean, p95 = fmean(seconds), seconds[int(len(seconds) * 0.95)]
    print(f"processor time for a reply: mean {mean * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms")
    for result in results if arguments.mistakes and arguments.set == "tuning" else ():
        for line in mistakes(*result):
            print(line)


if __name__ == "__main__":
    asyncio.run(main())
