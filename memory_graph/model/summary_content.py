"""The structure of a session's summary. It is also the shape of a model's reply, so it forgives a little."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator

from memory_graph.model.vocabulary import Priority
from memory_graph.text.replies import listed

SPEAKERS = {"en": ("User", "Assistant"), "es": ("Usuario", "Asistente")}
"""What opens each quote in the prose of a summary that the rules wrote."""

_SPEAKER = re.compile(rf"(?:^| )({'|'.join(name for pair in SPEAKERS.values() for name in pair)}): ")


class Quote(NamedTuple):
    speaker: str
    text: str

    @property
    def by_user(self) -> bool:
        return all(self.speaker != assistant for _, assistant in SPEAKERS.values())

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


def quotes_in(prose: str) -> list[Quote]:
    pieces = ["", *_SPEAKER.split(prose)]
    return [Quote(*each) for each in zip(pieces[::2], pieces[1::2], strict=True) if each[1]]


def _priority(value: Any) -> Priority:
    return Priority.__members__.get(str(value).upper(), Priority.MEDIUM)


Texts = Annotated[list[str], BeforeValidator(listed)]


class OpenThread(BaseModel):
    description: str
    next_action: str | None = None
    blocked_by: str | None = None
    priority: Annotated[Priority, BeforeValidator(_priority)] = Priority.MEDIUM


class UserProfile(BaseModel):
    domain_literacy: str | None = None
    interaction_style: str | None = None
    inferred_project: str | None = None
    stated_goals: Texts = []
    notable_insights: Texts = []


class KeyEvent(BaseModel):
    turn: int
    summary: str
    outcome: str | None = None


class SummaryContent(BaseModel):
    prose: str
    open_threads: Annotated[list[OpenThread], BeforeValidator(listed)] = []
    user_profile: Annotated[UserProfile, BeforeValidator(lambda value: value or {})] = UserProfile()
    facts: Texts = []
    key_events: Annotated[list[KeyEvent], BeforeValidator(listed)] = []

    def texts(self) -> Iterator[str]:
        return _texts(self.model_dump())


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
    elif isinstance(value, str) and not isinstance(value, Priority):
        yield value
