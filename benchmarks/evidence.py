"""Scores what was found for each question by its set's own measure, and lays out the table of results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from benchmarks import customers, locomo
from benchmarks.customers import Found
from benchmarks.sets import CUSTOMERS, LOCOMO, History, Question
from memory_graph.text.terms import fold
from memory_graph.text.tokens import count_tokens

_LABEL_TOKENS = 7  # Of the date and speaker that open a line of the prompt.


def line_tokens(found: Found) -> int:
    return _LABEL_TOKENS + count_tokens(found.text)


def within(ranked: Iterable[Found], tokens: float) -> Iterator[Found]:
    """The best that fit in so many tokens, passing over any that is too long."""
    for found in ranked:
        if line_tokens(found) <= tokens:
            tokens -= line_tokens(found)
            yield found


def answers(question: Question, found: Found) -> bool:
    """Whether it comes from an evidence message and holds any marked words, so that an echo does not count."""
    sources = question.evidence.intersection(found.messages)
    return any(fold(question.marked.get(each, "")) in fold(found.text) for each in sources)


def figures(history: History, question: Question, found: Sequence[Found]) -> dict[str, float]:
    """One question's part in each figure. `found` is a ranking for LoCoMo and the customers, else a prompt."""
    if not question.evidence:
        return {
            f"unrelated, {question.kind}: silent": not found,
            f"unrelated, {question.kind}: tokens": sum(map(line_tokens, found)),
        }
    if history.set == CUSTOMERS:
        hit = any(answers(question, each) for each in found[: customers.TOP])
        return {f"top three, {history.language}": hit, f"top three: {question.kind}": hit}
    messages = [message for each in found for message in each.messages]
    if history.set == LOCOMO:
        labelled = locomo.Question(question.text, 0, question.evidence)
        recall = locomo.evidence_recall(history.conversation, labelled, messages)
        budget = recall.in_budget
        return {"at 10": recall.at_top, "in 1,000": budget, f"in 1,000: {question.kind}": budget}
    share = len(question.evidence.intersection(messages)) / len(question.evidence)
    return {"evidence": share, f"evidence: {question.kind}": share}


class Results:
    def __init__(self) -> None:
        self._rows: dict[tuple[str, ...], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def add(self, history: History, contestant: str, measured: dict[str, float]) -> None:
        for name, value in measured.items():
            self._rows[history.set, history.part, name][contestant].append(value)

    def __str__(self) -> str:
        lines = []
        for (set_, part, name), row in sorted(self._rows.items()):
            form = ".0f" if name.endswith("tokens") else ".1%"
            cells = "  ".join(f"{who} {fmean(values):>6{form}}" for who, values in row.items())
            lines.append(f"{set_:10}{part:10}{name:38}{max(map(len, row.values())):4}  {cells}")
        return "\n".join(lines)
