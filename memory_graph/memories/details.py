"""Checks on what a builder can set on a memory besides its text."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from memory_graph.model.checks import TextLimit, invalid
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.memories import LONGEST_TAG, MOST_TAGS, tidy_tags
from memory_graph.model.metadata import metadata_json


def checked_details(details: Mapping[str, Any]) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for name, value in details.items():
        match name:
            case "tags":
                if len(value or ()) > MOST_TAGS:
                    raise Refusal(ErrorCode.TOO_LARGE, f"A memory has at most {MOST_TAGS} tags.", "tags")
                checked[name] = tidy_tags(TextLimit(LONGEST_TAG).check(tag, "tags") for tag in value or ())
            case "expires_at":
                checked[name] = value and _moment(value, "expiresAt")
            case "due_at":
                checked[name] = value and _moment(value, "dueAt")
            case "state":
                if value is None:
                    raise invalid("state", "`state` cannot be cleared. Give OPEN, DONE or ABANDONED.")
                checked[name] = value
            case "metadata":
                checked["metadata_jsons"] = (text,) if (text := metadata_json(value, "metadata")) else None
            case "essential":
                checked[name] = bool(value)
            case _:
                raise TypeError(f"A memory has no detail called {name}.")
    return checked


def _moment(value: datetime, field: str) -> datetime:
    if not 1 < value.year < 9999:
        raise invalid(field, f"`{field}` is out of range. To set none, send null.")
    return value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)
