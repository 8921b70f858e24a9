"""Checks what a caller brings to a call: tools, a system message, options and the history that it sent."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.model.calls import CallSetup
from memory_graph.model.checks import invalid
from memory_graph.settings import Settings


def checked_setup(
    settings: Settings,
    tools: Any,
    system: str | None = None,
    options: Mapping[str, Any] = {},
    turns: Sequence[Sequence[IncomingMessage]] = (),
) -> CallSetup:
    """Returns the setup. `turns` are all that the client sent, the one to answer last."""
    if tools and not (
        isinstance(tools, list) and all(isinstance(tool, dict) and "type" in tool for tool in tools)
    ):
        raise invalid("tools", '`tools` must be a list in OpenAI\'s format: [{"type": "function", ...}].')

    def as_json(value: object, field: str) -> str | None:
        return settings.tool_limit.check(json.dumps(value, ensure_ascii=False), field) if value else None

    return CallSetup(
        tools=as_json(tools, "tools"),
        system=system and settings.tool_limit.check(system, "system", may_be_empty=True),
        options=as_json(options, "options"),
        attachments=[
            (each.role, each.text, each.attachments) for turn in turns for each in turn if each.attachments
        ],
    )
