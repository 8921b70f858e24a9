"""How often a model answers right from Rastro's prompt, and what that costs.

    python -m benchmarks.answers --model openai/gpt-4o-mini --locomo locomo10.json --beam beam.json

The model extracts from each user's history on a real server, answers each question in a new TEST session, and
judges the answers. A key comes from RASTRO_MODEL_API_KEY, or the provider's usual variable.
"""

import argparse
import asyncio
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean

from benchmarks import judging, sets
from benchmarks.harness import Client, running_rastro
from benchmarks.judging import Usage
from benchmarks.sets import History, Question
from memory_graph.llm.models import Models
from memory_graph.model.errors import ModelError
from memory_graph.settings import RULES, read_settings

_SETS = [each.lower() for each in (sets.BEAM, sets.PREFEVAL, sets.REALTALK, sets.LOCOMO, sets.CUSTOMERS)]


@dataclass(frozen=True)
class Answered:
    set: str
    kind: str
    question: str
    prompt_tokens: int
    answer: str
    correct: bool | None
    """None if the model or the judge failed, for which `reason` is the error."""
    reason: str


@dataclass(frozen=True)
class Examiner:
    client: Client
    agent_id: str
    models: Models
    answering: Usage
    judging: Usage
    references: Mapping[tuple[str, str], str]

    async def examine(self, history: History) -> list[Answered]:
        user = f"{history.set}:{history.conversation.id}"
        print(f"{user}: {len(history.conversation.messages)} messages", file=sys.stderr)
        self.client.import_conversation(self.agent_id, history.conversation, user)
        self.client.settle(self.agent_id)
        return [await self._ask(user, history, question) for question in history.questions]

    async def _ask(self, user: str, history: History, question: Question) -> Answered:
        session_id = self.client.start_session(self.agent_id, user, "TEST")
        if question.before:
            self.client.complete(
                self.client.prepare(session_id, question.before[0])["id"], question.before[1]
            )
        manifest = self.client.prepare(session_id, question.text, "manifest { messages tokenCount }")[
            "manifest"
        ]
        asked, reply = (history.set, question.kind, question.text, manifest["tokenCount"]), ""
        reference = self.references.get((history.conversation.id, question.text))
        try:
            reply = await judging.answer(self.models, self.answering, manifest["messages"])
            verdict = await judging.judge(self.models, self.judging, history, question, reply, reference)
        except ModelError as error:
            return Answered(*asked, reply, None, str(error))
        return Answered(*asked, reply, verdict.correct, verdict.reason)


def chosen_histories(arguments: argparse.Namespace) -> Iterator[History]:
    """Yields the users that the limits leave, each with the questions whose evidence is all still there."""
    taken: Counter[str] = Counter()
    for history in sets.load_histories(arguments, datetime.now(UTC)):
        if history.set.lower() not in arguments.sets or taken[history.set] == arguments.users:
            continue
        kept = history.conversation.sessions[: arguments.sessions]
        sessions = tuple(replace(each, messages=each.messages[: arguments.messages]) for each in kept)
        messages = {said.id: said for each in sessions for said in each.messages}
        questions = [each for each in history.questions if each.evidence and each.evidence <= messages.keys()]
        if questions:
            taken[history.set] += 1
            conversation = replace(history.conversation, sessions=sessions, messages=messages)
            yield replace(history, conversation=conversation, questions=questions[: arguments.questions])


def accuracy_table(results: Sequence[Answered]) -> Iterator[str]:
    """Yields a line for each set and each of its kinds. A question with no verdict counts as wrong."""
    groups: dict[tuple[str, str], list[Answered]] = defaultdict(list)
    for each in results:
        groups[each.set, ""].append(each)
        groups[each.set, each.kind].append(each)
    for (name, kind), group in sorted(groups.items()):
        right, failed = (
            sum(each.correct is True for each in group),
            sum(each.correct is None for each in group),
        )
        line = f"{name:10}{kind or 'all':26}{right:4} of {len(group):<4} {right / len(group):6.1%}"
        line += f"  {fmean(each.prompt_tokens for each in group):6,.0f} tokens a prompt"
        yield line + (f"  {failed} with no verdict" if failed else "")


async def run(arguments: argparse.Namespace, histories: Sequence[History]) -> None:
    settings = read_settings(model=arguments.model, model_api_base=arguments.api_base)
    extractor = arguments.extractor or arguments.model
    served = {
        "model": arguments.model,
        "extraction_model": extractor,
        "model_api_base": settings.model_api_base,
        "model_api_key": settings.model_api_key and settings.model_api_key.get_secret_value(),
        "model_timeout_seconds": settings.model_timeout_seconds,
    }
    references = judging.locomo_references(arguments.locomo) if arguments.locomo else {}
    usages = Usage(arguments.model), Usage(arguments.judge or arguments.model)
    with running_rastro(**{name: value for name, value in served.items() if value}) as rastro:
        client = rastro.client()
        examiner = Examiner(client, client.create_agent(), Models(settings), *usages, references)
        results = [each for history in histories for each in await examiner.examine(history)]
        written = int(rastro.metric("rastro_background_reply_tokens_total"))
        read = int(rastro.metric("rastro_tokens_total", use="background")) - written
        agent = client("query ($id: ID!) { agent(id: $id) { failedJobCount } }", id=examiner.agent_id)

    print(*accuracy_table(results), sep="\n")
    extraction = "the rules" if extractor == RULES else Usage(extractor, read, written)
    print(f"Extracting and summarising: {extraction}. Failed jobs: {agent['failedJobCount']}.")
    print(f"Answering: {examiner.answering}.\nJudging: {examiner.judging}.")
    for error, times in Counter(each.reason for each in results if each.correct is None).items():
        print(f"No verdict, {times} times: {error}")
    if arguments.out:
        arguments.out.write_text("".join(json.dumps(asdict(each)) + "\n" for each in results))


def _count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main(given: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--model", required=True, help="the LiteLLM model that answers")
    parser.add_argument("--extractor", metavar="MODEL", help=f"another to extract, or `{RULES}`")
    parser.add_argument("--judge", metavar="MODEL", help="another to judge")
    parser.add_argument(
        "--api-base", metavar="URL", help="the model's address, if not its provider's usual one"
    )
    sets.add_arguments(parser)
    parser.add_argument("--sets", nargs="+", choices=_SETS, default=_SETS, help="only these")
    for name, of in ("users", "set"), ("sessions", "user"), ("messages", "session"), ("questions", "user"):
        parser.add_argument(f"--{name}", type=_count, metavar="N", help=f"only the first N of each {of}")
    parser.add_argument(
        "--out", type=Path, metavar="PATH", help="write each answer and verdict, as JSON Lines"
    )
    arguments = parser.parse_args(given)
    if not (histories := list(chosen_histories(arguments))):
        parser.error("No question is left. Give a set's path, or allow more sessions or messages.")
    asyncio.run(run(arguments, histories))


if __name__ == "__main__":
    main()
