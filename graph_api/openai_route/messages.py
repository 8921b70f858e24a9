"""Sorts a request's messages into a system message and turns, and refuses what OpenAI would refuse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from memory_graph.conversations.incoming import IncomingMessage, checked_message
from memory_graph.conversations.openai_format import read_message, text_of
from memory_graph.model.checks import invalid
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.vocabulary import Channel, Role
from memory_graph.settings import Settings

_ROLES = {"user": Role.USER, "assistant": Role.ASSISTANT, "tool": Role.TOOL}
_SYSTEM = ("system", "developer")


@dataclass(frozen=True)
class Messages:
    """Messages in OpenAI's chat format, each with the name by which an error points to it."""

    parameter: str
    named: Sequence[tuple[str, Mapping[str, Any]]]

    @classmethod
    def of_chat(cls, messages: Sequence[Mapping[str, Any]]) -> "Messages":
        return cls("messages", [(f"messages[{i}]", each) for i, each in enumerate(messages)])

    def system(self) -> str | None:
        given = ((field, each) for field, each in self.named if each.get("role") in _SYSTEM)
        return "\n\n".join(text_of(each.get("content"), f"{field}.content") for field, each in given) or None

    def turns(self, settings: Settings) -> list[list[IncomingMessage]]:
        """Returns the turns. The last opens with a user's message, an empty one if the client sent none."""
        check_count(len(self.named), self.parameter, settings)
        turns: list[list[IncomingMessage]] = []
        for field, given in self.named:
            if given.get("role") in _SYSTEM:
                continue
            incoming = read_message(given, _role_of(given, field), field)
            if incoming.role == Role.ASSISTANT and not incoming.text.strip() and not incoming.tool_calls:
                continue  # What a client keeps of a reply that it cut off before the first word.
            if not turns or incoming.role == Role.USER:
                turns.append([])
            turns[-1].append(checked_message(incoming, field, settings, f"{field}.content", Channel.OPENAI))
        turns = turns or [[]]
        if not turns[-1] or turns[-1][0].role != Role.USER:
            turns[-1].insert(0, IncomingMessage(Role.USER, ""))
        for turn in turns:
            self._check_results(turn)
        return turns

    def _check_results(self, turn: Sequence[IncomingMessage]) -> None:
        waiting: list[str] = []
        for incoming in turn:
            if incoming.tool_call_id in waiting:
                waiting.remove(incoming.tool_call_id)
            elif incoming.role == Role.TOOL:
                raise invalid(self.parameter, "A tool's result must answer one of the calls just before it.")
            elif waiting:
                break
            else:
                waiting = [call.id for call in incoming.tool_calls]
        if waiting:
            raise invalid(self.parameter, f"The tool call {waiting[0]!r} must be followed by its result.")


def check_count(count: int, parameter: str, settings: Settings) -> None:
    if count > (most := settings.max_import_messages):
        message = f"`{parameter}` has more than {most:,}. Raise RASTRO_MAX_IMPORT_MESSAGES."
        raise Refusal(ErrorCode.TOO_LARGE, message, parameter)


def _role_of(message: Mapping[str, Any], field: str) -> Role:
    role = message.get("role")
    if not isinstance(role, str) or role not in _ROLES:
        raise invalid(f"{field}.role", f"`{field}.role` must be one of {', '.join([*_SYSTEM, *_ROLES])}.")
    return _ROLES[role]
