"""Measures how much of a question's evidence is recalled, beside mem0 and a baseline, with no language model.

    python -m benchmarks.recall_quality --beam PATH --prefeval PATH --realtalk PATH --locomo PATH

Histories go into a real server through `transcriptImport`, and the rule engine extracts from them. BEAM, PrefEval
and REALTALK are read from the manifest of a turn in a new TEST session, and the others get as many tokens as that
whole prompt. LoCoMo and the customers, who are always measured, are read from `User.recall`.

With --quick, ranking runs in this process on cached vectors, without mem0, and a prompt holds only what is
recalled and the essential facts.
"""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks import peer_processes, sets
from benchmarks.baseline import Baseline
from benchmarks.customers import Found
from benchmarks.evidence import Results, figures, line_tokens, within
from benchmarks.harness import Client, running_rastro
from benchmarks.locomo import Message
from benchmarks.sets import History, Question
from benchmarks.trials import CachedEmbedder, Trial, extracted_facts
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.model.vocabulary import Role
from memory_graph.progress import silent
from memory_graph.settings import Settings

_IN_PROMPT = (sets.BEAM, sets.PREFEVAL, sets.REALTALK)
_WORDY_ASSISTANT = (sets.BEAM, sets.PREFEVAL)
_UNRELATED_ASKED = 20
_PEER_HITS = 100
_RECALL_TOKENS = Settings.model_fields["recall_tokens"].default

_SOURCE = "sources(first: 1) { nodes { message { externalId } } }"
_MANIFEST = f"""manifest {{ tokenCount injections {{
    layer text item {{ ... on Message {{ externalId }} ... on Memory {{ {_SOURCE} }} }} }} }}"""
_RECALL = """query ($user: ID!, $text: String!) { node(id: $user) { ... on User {
    recall(query: $text) { text item { __typename } messages { externalId } } } } }"""


class Answer(NamedTuple):
    found: Sequence[Found]
    tokens: int = 0
    """Of the prompt, where one was built."""


Ask = Callable[[Question], Answer]
Search = Callable[[str], Sequence[Found]]


def recall(client: Client, user_id: str, text: str) -> list[Found]:
    return [
        Found(
            hit["text"],
            [said["externalId"] for said in hit["messages"]],
            hit["item"]["__typename"] != "Message",
        )
        for hit in client(_RECALL, user=user_id, text=text)["recall"]
    ]


def on_server(client: Client, history: History) -> Ask:
    """Imports the history for a new agent, and returns what asks its questions."""
    agent_id = client.create_agent()
    user_id = client.import_conversation(agent_id, history.conversation)
    client.settle(agent_id)

    def ask(question: Question) -> Answer:
        if not (question.before or (history.set in _IN_PROMPT and question.evidence)):
            hits = recall(client, user_id, question.text)
            return Answer(hits if question.evidence else list(within(hits, _RECALL_TOKENS)))
        session_id = client.start_session(agent_id, history.conversation.id, "TEST")
        if question.before:
            message, reply = question.before
            client.complete(client.prepare(session_id, message, "id")["id"], reply)
        manifest = client.prepare(session_id, question.text, _MANIFEST)["manifest"]
        if question.before:
            return Answer([_found(each) for each in manifest["injections"] if each["layer"] == "RECALLED"])
        return Answer(list(map(_found, manifest["injections"])), manifest["tokenCount"])

    return ask


def _found(injection: dict[str, Any]) -> Found:
    item = injection["item"] or {}
    sources = (source["message"] for source in item["sources"]["nodes"]) if "sources" in item else [item]
    ids = [each["externalId"] for each in sources if each and "externalId" in each]
    return Found(injection["text"], ids, "sources" in item)


def in_process(embed: CachedEmbedder, now: datetime, history: History) -> Ask:
    trial = Trial(history.conversation, extracted_facts(history.conversation), embed)
    essential = trial.essential_facts()

    def ask(question: Question) -> Answer:
        ranked = trial.recall(trial.query(question, now))
        if history.set not in _IN_PROMPT and question.evidence:
            return Answer(ranked)
        recalled = (each for each in ranked if each not in essential)
        sent = list(within(recalled, _RECALL_TOKENS))
        sent += essential if question.evidence else []
        return Answer(sent, sum(map(line_tokens, sent)))

    return ask


def searched_messages(history: History) -> list[Message]:
    """What mem0 and the baseline are given: where the assistant is wordy, they do best without it."""
    everything = history.conversation.messages.values()
    return [said for said in everything if said.role == Role.USER or history.set not in _WORDY_ASSISTANT]


def with_mem0(call: peer_processes.Call, history: History) -> Search:
    messages = {said.id: said for said in searched_messages(history)}
    call("empty")
    call("add", [{"id": m.id, "line": m.line if m.speaker else m.text} for m in messages.values()])
    return lambda text: [
        Found(messages[id_].text, [id_], False) for id_ in call("search", text, _PEER_HITS)[1]
    ]


def measure(history: History, rastro: Ask, others: dict[str, Search], results: Results) -> None:
    answers = list(map(rastro, history.questions))
    budget = fmean(answer.tokens for answer in answers)
    for question, answer in zip(history.questions, answers, strict=True):
        results.add(history, "Rastro", figures(history, question, answer.found))
        if history.set in _IN_PROMPT:
            results.add(history, "Rastro", {"tokens": answer.tokens})
        for name, search in others.items() if question.evidence else ():
            ranked = search(" ".join([*question.before, question.text]))
            found = list(within(ranked, budget)) if history.set in _IN_PROMPT else ranked
            results.add(history, name, figures(history, question, found))


def unrelated_questions(path: Path | None, part: str) -> Iterator[Question]:
    """A few of each kind of strangers' messages, with different ones for each part."""
    for kind, texts in json.loads(path.read_text(encoding="utf-8")).items() if path else ():
        own = texts[: len(texts) // 2] if part == sets.TUNING else texts[len(texts) // 2 :]
        for text in own[:: max(len(own) // _UNRELATED_ASKED, 1)]:
            yield Question(text, kind, frozenset())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    sets.add_arguments(parser)
    parser.add_argument(
        "--unrelated", type=Path, metavar="PATH", help="JSON with lists of strangers' messages, by kind"
    )
    parser.add_argument("--part", choices=[sets.TUNING, sets.LEFT_OUT], help="only these users of each set")
    parser.add_argument("--quick", action="store_true", help="rank in this process")
    parser.add_argument("--model", choices=list(EMBEDDING_MODELS), default="multilingual")
    parser.add_argument("--vectors", type=Path, default=cache_dir() / "benchmark-vectors", help="the cache")
    arguments = parser.parse_args()

    def embedder(name: str) -> CachedEmbedder:
        return CachedEmbedder(load_local_embedder(name, cache_dir(), silent), arguments.vectors)

    now, results, english = datetime.now(UTC), Results(), embedder("english")
    with ExitStack() as stack:
        if arguments.quick:
            mem0, start = None, partial(in_process, embedder(arguments.model), now)
        else:
            server = stack.enter_context(running_rastro(embedding_model=arguments.model))
            mem0, start = stack.enter_context(peer_processes.mem0()), partial(on_server, server.client())
        for history in sets.load_histories(arguments, now):
            if arguments.part not in (None, history.part):
                continue
            print(history.set, history.conversation.id, flush=True)
            rastro = start(history)
            others: dict[str, Search] = {"mem0": with_mem0(mem0, history)} if mem0 else {}
            others["baseline"] = Baseline(searched_messages(history), english).search
            measure(history, rastro, others, results)
            for question in unrelated_questions(arguments.unrelated, history.part):
                results.add(history, "Rastro", figures(history, question, rastro(question).found))
    print(results)


if __name__ == "__main__":
    main()
