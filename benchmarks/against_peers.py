"""Rastro beside mem0 and Graphiti, in one run: recall on LoCoMo, search time, turn time and import rate.

    python -m benchmarks.against_peers PATH/TO/locomo.json [--chart peers.svg]

Rastro is called over HTTP with a RUNTIME key. The peers are timed inside their own process. Nothing calls a
language model, so the peers do none of their extraction, and Rastro's is by rules. All of them run throughout
and take short turns, so that a machine whose speed drifts is as slow for one as for another.
"""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import typer

from benchmarks import locomo, peer_processes
from benchmarks.contestants import Contestant, OverHttp, Peer
from benchmarks.floors import Floors
from benchmarks.harness import machine, running_rastro, spread
from benchmarks.locomo import Conversation, Question, Recall

_QUESTIONS_AT_A_GO = 30
_PEERS = {"mem0": peer_processes.mem0, "Graphiti": peer_processes.graphiti}
_MODELS = {"Rastro, english": "english", "Rastro, multilingual": "multilingual"}


@dataclass
class Figures:
    first_import_rate: float
    recalls: list[tuple[Question, Recall]] = field(default_factory=list)
    searches: list[float] = field(default_factory=list)
    turns: list[float] = field(default_factory=list)
    import_ms: float = 0
    messages: int = 0
    floors: Floors | None = None

    @property
    def import_rate(self) -> float:
        return self.messages / self.import_ms * 1000

    def __str__(self) -> str:
        turns = f"\nturnPrepare  {spread(self.turns)}" if self.turns else ""
        rate = f"{self.import_rate:.0f} messages a second; {self.first_import_rate:.0f} just after starting"
        return (
            f"{locomo.report(self.recalls)}\nten hits     {spread(self.searches)}{turns}\nimport       {rate}"
        )


def warmed_up(contestant: Contestant, conversation: Conversation, calls: int) -> Figures:
    """A JVM takes thousands of calls to reach its speed."""
    rate = len(conversation.messages) / contestant.add(conversation) * 1000
    questions = [each.text for each in islice(cycle(conversation.questions), calls)]
    for question in questions:
        contestant.search(question)
    contestant.turns(questions)
    if not isinstance(contestant, OverHttp):
        return Figures(rate)
    contestant.floors.times.clear()
    return Figures(rate, floors=contestant.floors)


def measure(
    contestants: Mapping[str, Contestant], talk: Conversation, results: Mapping[str, Figures]
) -> None:
    for name, contestant in contestants.items():
        figures = results[name]
        figures.import_ms += contestant.add(talk)
        figures.messages += len(talk.messages)
        figures.recalls += [
            (q, locomo.evidence_recall(talk, q, contestant.find(q.text))) for q in talk.questions
        ]
    for start in range(0, len(talk.questions), _QUESTIONS_AT_A_GO):
        questions = [each.text for each in talk.questions[start : start + _QUESTIONS_AT_A_GO]]
        for name, contestant in contestants.items():
            results[name].searches += map(contestant.search, questions)
            results[name].turns += contestant.turns(questions)


def compete(talks: Sequence[Conversation], peers: Sequence[str], warm_up: int) -> dict[str, Figures]:
    with ExitStack() as stack:
        contestants: dict[str, Contestant] = {
            name: Peer(stack.enter_context(_PEERS[name]())) for name in peers
        }
        for name, model in _MODELS.items():
            contestants[name] = OverHttp(stack.enter_context(running_rastro(embedding_model=model)), model)
        results = {name: warmed_up(each, talks[-1], warm_up) for name, each in contestants.items()}
        for talk in talks:
            measure(contestants, talk, results)
    return results


def main(
    path: Path,
    chart: Path | None = None,
    conversations: int | None = None,
    warm_up: int = 1500,
    graphiti: bool = True,
) -> None:
    peers = list(_PEERS) if graphiti else ["mem0"]
    results = compete(locomo.load_conversations(path)[:conversations], peers, warm_up)
    faster = min(median(results[name].searches) for name in peers)
    print(machine())
    for name, figures in results.items():
        print(f"\n{name}\n{figures}")
        if floors := figures.floors:
            print(
                f"Of the faster peer's search, ten hits take {median(figures.searches) / faster:.2f} "
                f"and turnPrepare {median(figures.turns) / faster:.2f}. "
                f"Import runs at {figures.import_rate / results['mem0'].import_rate:.2f} times mem0's rate.\n"
                f"Their floors are {floors.of_recall / faster:.2f} and {floors.of_a_turn / faster:.2f}: {floors}."
            )
    if chart:
        means = {name: locomo.mean_recall([r for _, r in each.recalls]) for name, each in results.items()}
        panels = {
            "Evidence in the first 10, %": {name: 100 * mean.at_top for name, mean in means.items()},
            "Evidence in 1,000 tokens, %": {name: 100 * mean.in_budget for name, mean in means.items()},
            "Ten hits, median ms": {name: median(each.searches) for name, each in results.items()},
        }
        peer_processes.draw_chart(panels, chart)


if __name__ == "__main__":
    typer.run(main)
