"""What the readers of every format share."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from itertools import count

from memory_graph.conversations.openai_format import read_message
from memory_graph.imports.names import is_internal, is_model_step, known_role, role_of
from memory_graph.imports.pages import Pages
from memory_graph.imports.reading import Choices, Entry, Json, Remarks, When
from memory_graph.imports.times import Times
from memory_graph.model.errors import FileError, Refusal

_numbers = count()
_MODEL_STEPS = "Left out, as a model's reasoning and tool use"
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00)?|12:00(?::00)? AM)$")


@dataclass(frozen=True)
class Setting:
    """The conversation that a message stands in."""

    conversation: str = ""
    user: str | None = None
    when: When | None = None
    loose: bool = False
    zone: tzinfo | None = None
    """That of its times, if the file names it apart from them."""


@dataclass
class Reader:
    choices: Choices
    remarks: Remarks = field(default_factory=Remarks)
    formats: dict[str, None] = field(default_factory=dict)
    """The kinds of file that it has been found to be, in order."""
    pages: Pages = field(default_factory=Pages)

    def __post_init__(self) -> None:
        self.times = Times(self.choices)

    def conversation(self, messages: Iterable[Json], line: int, setting: Setting) -> Iterator[Entry]:
        """The entries of messages that are in order. One with no time takes that of the one before."""
        for fields in messages:
            for entry in self.message(fields, line, setting):
                setting = replace(setting, when=entry.when)
                yield entry

    def message(self, fields: Json, line: int, setting: Setting) -> Iterator[Entry]:
        """The message's entry, unless it is left out. `fields` has `names.FIELDS`, and OpenAI's for tools."""
        speaker = fields.get("role")
        if is_model_step(speaker) and not known_role(speaker, self.choices):
            self.remarks.add(_MODEL_STEPS, line)
            return
        if is_internal(fields) or (role := role_of(speaker, self.choices, line)) is None:
            self.remarks.add("Left out, as system messages or internal notes", line)
            return
        labels = {"name": label(fields.get("name")), "content": self._content(fields.get("text"), line)}
        try:
            incoming = read_message({**fields, **labels}, role, "message")
        except Refusal as refusal:
            raise FileError(line, refusal.message) from None
        if not incoming.text.strip() and not incoming.tool_calls and not incoming.tool_call_id:
            self.remarks.add("Left out, as messages with no text", line)
            return
        when = self.times.read(_time_in(fields), line, setting.zone)
        yield Entry(
            line,
            label(fields.get("conversation")) or setting.conversation,
            label(fields.get("user")) or setting.user,
            when or setting.when,
            replace(incoming, text=incoming.text.strip(), external_id=label(fields.get("id"))),
            setting.loose,
        )

    def _content(self, text: object, line: int) -> object:
        """The text, or those of its parts that were said. A tool's result may be a part of a user's message."""
        if not isinstance(text, list):
            return str(text) if isinstance(text, int | float) else text
        said = [part for part in text if not (isinstance(part, dict) and is_model_step(part.get("type")))]
        if len(said) < len(text):
            self.remarks.add(_MODEL_STEPS, line)
        return said


def _time_in(fields: Json) -> object:
    """The date, with the time of day that stands beside it. A spreadsheet may give a bare date a midnight."""
    date, clock = fields.get("time"), fields.get("clock")
    if date and clock and ":" not in (day := _MIDNIGHT.sub("", str(date))):
        return f"{day} {clock}"
    return date


def unnamed() -> str:
    """Groups the messages of a conversation that has no id."""
    return f"\0{next(_numbers)}"


def label(value: object) -> str | None:
    """The value as an id or a name, taken out of the object that some files have in its place."""
    if isinstance(value, dict):
        value = value.get("id") or value.get("email") or value.get("name")
    return (str(value).strip() or None) if isinstance(value, str | int | float) else None
