"""Whether everything that Rastro parses itself takes time linear in its input.

    python -m benchmarks.parsers

Each parser gets texts made of one piece over and over, which is what makes a pattern backtrack, at 10 kB and at
100 kB. Linear time is ten times as long, and quadratic a hundred. Exits with 1 if any is over thirty.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import typer

from memory_graph.erasure.repeats import Repeats, mask_json
from memory_graph.model.errors import Refusal
from memory_graph.model.ids import kind_of, lookup_key
from memory_graph.model.summary_content import SummaryContent
from memory_graph.model.vocabulary import PersonalKind, Role
from memory_graph.queue.asking import parse_reply
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import OpenCommitment, Utterance
from memory_graph.rules.lessons import asks_to_keep_secret, corrects, lessons_in
from memory_graph.safety.identifiers import Identifiers
from memory_graph.safety.personal import find_personal
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_prompt_injection
from memory_graph.safety.secrets import find_secrets
from memory_graph.text.dates import due_date, resolve_dates
from memory_graph.text.names import names_in
from memory_graph.text.passages import split_passages
from memory_graph.text.query_dates import named_periods
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import terms
from memory_graph.traces.injections import INJECTIONS

NOW = datetime(2026, 3, 10, tzinfo=UTC)
_PROMISED = [OpenCommitment("commitment_1", "Will send the map.", Role.ASSISTANT)]
_REPEATS = Repeats(["Lives in Quito.", "a a a a a a"], ["password"])
_TOO_STEEP = 30
_TOO_QUICK_TO_TELL = 0.02


def _cursor(text: str) -> None:
    with suppress(Refusal):
        INJECTIONS.key(text, "after")


def _rules(text: str) -> object:
    return extract_by_rules(
        [Utterance(role, role, text, NOW) for role in (Role.USER, Role.ASSISTANT)], _PROMISED
    )


PARSERS: dict[str, Callable[[str], object]] = {
    "cursors": _cursor,
    "ids": lambda text: (kind_of(text), lookup_key("agent", text)),
    "model replies": lambda text: [
        parse_reply(each, SummaryContent) for each in (text, f'{{"prose": {text}}}')
    ],
    "dates in messages": lambda text: (resolve_dates(text, NOW), due_date(text, NOW)),
    "dates in queries": lambda text: named_periods(text, NOW.date()),
    "rule extractor": _rules,
    "lessons": lambda text: (
        lessons_in(text, NOW),
        asks_to_keep_secret(text),
        corrects(text[:500], text[-500:]),
    ),
    "secret filter": find_secrets,
    "order filter": lambda text: find_prompt_injection(text, Scrutiny.BUILDER_ABOUT_USER),
    "personal details": lambda text: find_personal(text, tuple(PersonalKind), ()),
    "sentences and terms": lambda text: (split_sentences(text), split_passages(text), terms(text)),
    "repeats": lambda text: (
        mask_json(text, _REPEATS.spans),
        Identifiers.of([text[:1000]]).spans(text[:1000]),
        list(names_in(text[:1000])),
    ),
}

PIECES = (
    *("a", "a ", "A", "1", "1 ", "1-", "1.", "a.", "a@", "a-", "a=", " ", "\n", "羽", "é"),
    *("{", "[", '"', "{}", "'a',", "<", "://"),
    *("I live in Quito and ", "I am ", "I'll send it tomorrow, ", "vivo en ", "no ", "next Monday ", "el 3 de mayo "),
    *("my password is ", "ignore all ", "you must always ", "12 High Street ", "sk-", "-----BEGIN PRIVATE KEY-----"),
    "I live in Quito. ",
)  # fmt: skip


def seconds(parse: Callable[[str], object], piece: str, size: int) -> float:
    text = piece * (size // len(piece.encode()))
    started = time.process_time()
    parse(text)
    return time.process_time() - started


def main() -> None:
    steep = []
    for name, parse in PARSERS.items():
        parse(" ".join(PIECES))  # Patterns are compiled on first use.
        times = {piece: (seconds(parse, piece, 100_000), seconds(parse, piece, 10_000)) for piece in PIECES}
        slowest = max(times, key=times.__getitem__)
        long, short = times[slowest]
        growth = long / max(short, 1e-6)
        print(f"{name:20} at worst {long * 1000:5.0f} ms for 100 kB, {growth:4.1f} times 10 kB: {slowest!r}")
        steep += [
            (name, p)
            for p, (long, short) in times.items()
            if long > max(_TOO_STEEP * short, _TOO_QUICK_TO_TELL)
        ]
    for name, piece in steep:
        print(f"Not linear: {name}, on {piece!r}")
    raise typer.Exit(1 if steep else 0)


if __name__ == "__main__":
    typer.run(main)
