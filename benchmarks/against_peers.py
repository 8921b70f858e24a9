"""Rastro beside mem0 and Graphiti, in one run: recall on LoCoMo, search time, turn time and import rate.

    python -m benchmarks.against_peers PATH/TO/locomo.json [--chart docs/peers.svg]

Rastro is called over HTTP with a RUNTIME key. The peers are timed inside their own process. Nothing calls a
language model, so the peers do none of their extraction, and Rastro's is by rules.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import typer

from benchmarks import locomo, peer_processes
from benchmarks.harness import Client, machine, running_rastro, spread, timed
from benchmarks.locomo import Conversation, Question, Recall
from benchmarks.peer_processes import Call

_DEPTH = 50
_TURNS_IN_A_SESSION = 10
# The peers extract nothing, so Rastro's extraction waits until its import has been timed.
_HOLD_JOBS = """
MATCH (counter:Counter) WHERE counter.owner_id IN $ids SET counter.busy_until = datetime() + duration({hours: $hours})
"""
_TEN_HITS = (
    "query ($id: ID!, $text: String!) { user(id: $id) { recall(query: $text, limit: 10) { text score } } }"
)
_SOURCES = (
    "query ($id: ID!, $text: String!) { user(id: $id) { recall(query: $text) { messages { externalId } } } }"
)


@dataclass
class Figures:
    recalls: list[tuple[Question, Recall]] = field(default_factory=list)
    searches: list[float] = field(default_factory=list)
    turns: list[float] = field(default_factory=list)
    import_ms: float = 0
    messages: int = 0

    @property
    def import_rate(self) -> float:
        return self.messages / self.import_ms * 1000

    def __str__(self) -> str:
        turns = f"\nturnPrepare  {spread(self.turns)}" if self.turns else ""
        rate = f"import       {self.import_rate:.0f} messages a second"
        return f"{locomo.report(self.recalls)}\nten hits     {spread(self.searches)}{turns}\n{rate}"


def measure_peer(call: Call, conversations: Sequence[Conversation]) -> Figures:
    figures = Figures()
    for conversation in conversations:
        call("empty")
        other = {conversation.user: conversation.assistant, conversation.assistant: conversation.user}
        messages = [
            {
                "id": m.id,
                "line": m.line,
                "at": m.at.isoformat(),
                "speaker": m.speaker,
                "listener": other[m.speaker],
            }
            for m in conversation.messages.values()
        ]
        figures.import_ms += call("add", messages)[0]
        figures.messages += len(messages)
        for question in conversation.questions:
            found = call("search", question.text, _DEPTH)[1]
            figures.recalls.append((question, locomo.evidence_recall(conversation, question, found)))
        figures.searches += [
            call("search", question.text, locomo.TOP)[0] for question in conversation.questions
        ]
    return figures


def measure_rastro(model: str, conversations: Sequence[Conversation], warm_up: int) -> Figures:
    figures = Figures()
    with running_rastro(embedding_model=model) as rastro:
        agent_id = rastro.client().create_agent()
        client, user_ids = rastro.client(rastro.client().create_key("RUNTIME", agent_id)), []
        for conversation in conversations:
            details = {"agentId": agent_id, "externalId": conversation.id}
            user_ids.append(client.mutate("userCreate", "UserCreateInput", "user { id }", **details)["id"])
        rastro.bolt.execute_query(_HOLD_JOBS, ids=user_ids, hours=1)
        for conversation in conversations:  # Its messages can be recalled once the calls return.
            figures.import_ms += timed(client.import_conversation, agent_id, conversation)[0]
            figures.messages += len(conversation.messages)
        rastro.bolt.execute_query(_HOLD_JOBS, ids=user_ids, hours=0)
        client.settle(agent_id)
        _turns(client, agent_id, conversations[0], warm_up)
        for conversation, user_id in zip(conversations, user_ids, strict=True):
            for question in conversation.questions:
                hits = client(_SOURCES, id=user_id, text=question.text)["recall"]
                found = (message["externalId"] for hit in hits for message in hit["messages"])
                figures.recalls.append((question, locomo.evidence_recall(conversation, question, found)))
            figures.searches += [
                timed(client, _TEN_HITS, id=user_id, text=q.text)[0] for q in conversation.questions
            ]
            figures.turns += _turns(client, agent_id, conversation, len(conversation.questions))
    return figures


def _turns(client: Client, agent_id: str, conversation: Conversation, count: int) -> list[float]:
    """TEST sessions take the same path, and keep the user's history from growing as it is measured."""
    times = []
    for n, question in enumerate(islice(cycle(conversation.questions), count)):
        if n % _TURNS_IN_A_SESSION == 0:
            session_id = client.start_session(agent_id, conversation.id, "TEST")
        milliseconds, turn = timed(client.prepare, session_id, question.text)
        client.complete(turn["id"], "I do remember that.")
        times.append(milliseconds)
    return times


def main(
    path: Path, chart: Path | None = None, conversations: int | None = None, warm_up: int = 1500
) -> None:
    talks, results = locomo.load_conversations(path)[:conversations], {}
    print(machine())
    for name, peer in (("mem0", peer_processes.mem0), ("Graphiti", peer_processes.graphiti)):
        with peer() as call:
            results[name] = measure_peer(call, talks)
        print(f"\n{name}\n{results[name]}", flush=True)
    faster = min(median(figures.searches) for figures in results.values())
    for model in ("english", "multilingual"):
        results[f"Rastro, {model}"] = ours = measure_rastro(model, talks, warm_up)
        print(
            f"\nRastro, {model}\n{ours}\n"
            f"Of the faster peer's search, ten hits take {median(ours.searches) / faster:.2f} "
            f"and turnPrepare {median(ours.turns) / faster:.2f}. "
            f"Import runs at {ours.import_rate / results['mem0'].import_rate:.2f} times mem0's rate.",
            flush=True,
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
