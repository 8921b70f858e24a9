"""The shape of `sample.json`."""

from datetime import time
from importlib.resources import files
from typing import Any

from pydantic import BaseModel


class ToolUse(BaseModel):
    name: str
    arguments: dict[str, Any]
    result: str


class Note(BaseModel):
    text: str
    better_reply: str | None = None


class Edit(BaseModel):
    about: str
    """A word of the turn's fact that the builder rewrites."""
    text: str


class Exchange(BaseModel):
    user: str
    reply: str
    tool: ToolUse | None = None
    note: Note | None = None
    edit: Edit | None = None
    proposed: str | None = None
    """A fact that the shop's own extractor reads into the user's message."""
    complaint: str | None = None
    """What the customer says as they rate the reply down."""


class RecentSession(BaseModel):
    turns: list[Exchange]


class PastSession(RecentSession):
    days_ago: int
    time: time


class Revenue(BaseModel):
    amount: float
    currency: str


class Customer(BaseModel):
    external_id: str
    name: str
    email: str
    time_zone: str
    revenue: Revenue
    past_sessions: list[PastSession]
    recent_sessions: list[RecentSession]
    erases: str | None = None
    """A word of the fact that they have asked to have erased."""
    recalled_over_mcp: str | None = None
    """What the shop's assistant for staff has looked up about them."""


class Shop(BaseModel):
    name: str
    instructions: str
    knowledge: list[str]
    training: RecentSession


class Sample(BaseModel):
    agent: Shop
    users: list[Customer]


def read_sample() -> Sample:
    return Sample.model_validate_json((files(__package__) / "sample.json").read_bytes())
