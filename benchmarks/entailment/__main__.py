"""Measures the checks of claims, conflicts and requests to forget, in process.

python -m benchmarks.entailment [--sets tuning|heldout] [--misses]
"""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from datetime import time as clock
from typing import Any

import psutil

from benchmarks.entailment.sets import TODAY, read, words_of
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.entailment.changes import Conflict, between_facts, retracts
from memory_graph.entailment.claims import ClaimVerdict, check_claim, check_closing, check_promise
from memory_graph.entailment.judging import Entailment
from memory_graph.entailment.requests import asks_to_forget
from memory_graph.extraction.checking import evidence_of
from memory_graph.extraction.exchange import Exchange
from memory_graph.extraction.retractions import NEAR
from memory_graph.model.vocabulary import ClaimOutcome, CommitmentState, Role
from memory_graph.progress import silent
from memory_graph.rules.candidates import Span, Utterance

Line = dict[str, Any]


async def check(model: Entailment, line: Line) -> ClaimVerdict:
    words, at = words_of(line), datetime.combine(TODAY, clock(12), UTC)
    before = Utterance(
        "before", Role.USER if words.by == Role.ASSISTANT else Role.ASSISTANT, words.before, at
    )
    exchange = Exchange(
        {"said": Utterance("said", words.by, words.said, at)}, [before], [], None, {"before": [], "said": []}
    )
    start = words.said.index(line["quote"])
    evidence = evidence_of(Span("said", start, start + len(line["quote"])), exchange)
    if line["kind"] == "closing":
        return await check_closing(model, line["claim"], CommitmentState(line["state"]), evidence.words)
    return await (check_claim if line["kind"] == "fact" else check_promise)(model, line["claim"], evidence)


async def measure_claims(model: Entailment, lines: list[Line], misses: bool) -> None:
    began = time.process_time()
    verdicts = [await check(model, line) for line in lines]
    print(f"{len(lines)} claims, {(time.process_time() - began) / len(lines) * 1000:.0f} ms of one core each")
    results = list(zip(lines, verdicts, strict=True))
    for right in True, False:
        outcomes = Counter(str(verdict.outcome) for line, verdict in results if line["right"] == right)
        print("right:" if right else "wrong:", dict(outcomes))
    for key in "kind", "language", "category":
        for value in sorted({line[key] for line in lines}):
            kept = [
                (line["right"], v.outcome == ClaimOutcome.KEPT) for line, v in results if line[key] == value
            ]
            right_kept = _share(is_kept for right, is_kept in kept if right)
            wrong_stopped = _share(not is_kept for right, is_kept in kept if not right)
            print(f"  {value:14} right kept {right_kept:16} wrong stopped {wrong_stopped}")
    for line, verdict in results if misses else ():
        if line["right"] != (verdict.outcome == ClaimOutcome.KEPT):
            print(verdict.reason, line["before"], line["said"], line["claim"], sep=" | ")


async def measure_changes(model: Entailment, lines: list[Line], misses: bool) -> None:
    embedder = load_local_embedder("english", cache_dir(), silent)
    results = []
    for line in lines:
        said, old = await embedder.embed([line["said"], line["old"]])
        words = words_of(line)
        with_quote = await between_facts(model, line["new"], line["old"], words)
        retracted = said @ old >= NEAR and await retracts(model, words, line["old"])
        routes = {
            "a new fact alone": await between_facts(model, line["new"], line["old"]),
            "the words alone": Conflict.CERTAIN if retracted else Conflict.NONE,
            "a fact with its words": Conflict.CERTAIN if retracted else with_quote,
            "named by an extractor": await between_facts(model, line["new"], line["old"], words, named=True),
        }
        results.append((line["replaces"], routes))
        if misses and line["replaces"] != (routes["a fact with its words"] == Conflict.CERTAIN):
            print(with_quote.name, line["old"], line["said"], line["new"], sep=" | ")
    for route in results[0][1]:
        for real in True, False:
            found = [routes[route] for replaces, routes in results if replaces == real]
            replaced, flagged = (
                _share(each == c for each in found) for c in (Conflict.CERTAIN, Conflict.POSSIBLE)
            )
            print(
                f"{route:22} {'changes' if real else 'both true':10} replaced {replaced:16} flagged {flagged}"
            )


async def measure_requests(model: Entailment, lines: list[Line]) -> None:
    for kind in dict.fromkeys(line["kind"] for line in lines):
        asked = [await asks_to_forget(model, line["said"]) for line in lines if line["kind"] == kind]
        print(f"{kind:10} taken for a request to forget {_share(asked)}")


def _share(hits: Iterable[bool]) -> str:
    counted = list(hits)
    return f"{sum(counted)}/{len(counted)} {sum(counted) / len(counted):.1%}" if counted else "-"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", choices=["tuning", "heldout"], default="heldout")
    parser.add_argument("--misses", action="store_true", help="print each case that it gets wrong")
    arguments = parser.parse_args()
    model, before = Entailment(cache_dir()), psutil.Process().memory_info().rss
    await model.load()
    await measure_claims(model, read(f"claims_{arguments.sets}"), arguments.misses)
    print(
        f"Memory: {(psutil.Process().memory_info().rss - before) / 10**6:.0f} MB more than before it was loaded"
    )
    await measure_changes(model, read(f"changes_{arguments.sets}"), arguments.misses)
    await measure_requests(model, read(f"forgetting_{arguments.sets}"))


if __name__ == "__main__":
    asyncio.run(main())
