"""What every reader of a file is told, and what it gives back."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.model.vocabulary import DateOrder
from memory_graph.text.terms import words

Json = Mapping[str, Any]

_LINES_SHOWN = 5
_LONGEST_SHOWN = 60


@dataclass(frozen=True)
class Choices:
    """The flags that settle what a file leaves open."""

    user: str | None = None
    date_order: DateOrder | None = None
    time_zone: tzinfo | None = None
    encoding: str | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    """From a speaker, as the file has it, to `user`, `assistant`, `tool` or `skip`."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """From a field, such as `text`, to its header."""
    agent: str | None = None
    """The agent's name, which may be a speaker's."""


@dataclass(frozen=True)
class When:
    """A time as a file has it. Whether 03/04 is in March is known only once the whole file has been read."""

    day_first: datetime
    month_first: datetime


@dataclass(frozen=True)
class Entry:
    line: int
    conversation: str
    """Its id in the file. One that starts with a NUL only groups its messages."""
    user: str | None
    when: When | None
    incoming: IncomingMessage
    loose: bool = False
    """It stood on its own, so its time says where in its conversation it goes."""
    parent: str | None = None
    """If replies say what its conversation is: the id of the message that it answers, or empty."""


@dataclass(frozen=True)
class FactEntry:
    line: int
    id: str
    user: str | None
    when: When | None
    text: str
    tags: tuple[str, ...]
    expires: When | None
    metadata_json: str | None


class Remarks:
    """All that was left out or assumed, with where."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._lines: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, remark: str, line: int | None = None) -> None:
        self._counts[remark] += 1
        lines = self._lines[remark]
        if line and line not in lines and len(lines) <= _LINES_SHOWN:
            lines.append(line)

    def __contains__(self, remark: str) -> bool:
        return remark in self._counts

    def listed(self) -> list[str]:
        return list(map(self._with_lines, self._counts))

    def _with_lines(self, remark: str) -> str:
        count, lines = self._counts[remark], self._lines[remark]
        if not lines:
            return remark
        shown = ", ".join(map(str, lines[:_LINES_SHOWN])) + (", ..." if len(lines) > _LINES_SHOWN else "")
        return f"{remark}: {count:,} ({'line' if len(lines) == 1 else 'lines'} {shown})"


def as_name(text: str) -> str:
    """A header, key or role, whatever its case, accents, spaces and punctuation."""
    return "".join(words(text.replace("_", " ")))


def as_speaker(text: str) -> str:
    """As `as_name`, but a name with no letter or digit, such as an emoji, stays itself."""
    return as_name(text) or text.strip()


def shown(value: object) -> str:
    """The value in quotes for an error message, cut short if it is long."""
    text = str(value)
    return repr(text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "...")
