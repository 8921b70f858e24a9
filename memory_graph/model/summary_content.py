"""The structure of a session's summary. It is also the shape of a model's reply, so it forgives a little."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from memory_graph.model.vocabulary import Priority
from memory_graph.text.replies import listed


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
