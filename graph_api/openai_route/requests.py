"""Reads a chat completion request, and refuses what OpenAI would refuse."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from memory_graph.conversations.incoming import IncomingMessage, checked_message
from memory_graph.conversations.openai_format import read_message, text_of
from memory_graph.model.checks import invalid
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.vocabulary import Channel, Role
from memory_graph.settings import Settings

_ROLES = {"user": Role.USER, "assistant": Role.ASSISTANT, "tool": Role.TOOL}
_SYSTEM = ("system", "developer")


class _Options(BaseModel):
    """The options that are checked before they are passed on to the model. Any other goes as it is."""

    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, ge=0, le=1)
    frequency_penalty: float | None = Field(None, ge=-2, le=2)
    presence_penalty: float | None = Field(None, ge=-2, le=2)
    max_tokens: PositiveInt | None = None
    max_completion_tokens: PositiveInt | None = None
    stop: str | list[str] | None = None
    seed: int | None = None
    logit_bias: dict[str, float] | None = None
    response_format: dict[str, Any] | None = None
    tool_choice: str | dict[str, Any] | None = None
    parallel_tool_calls: bool | None = None
    reasoning_effort: str | None = None
    verbosity: str | None = None


class _StreamOptions(BaseModel):
    include_usage: bool | None = None


class CompletionRequest(_Options):
    model_config = ConfigDict(extra="allow")

    model: str = ""
    messages: list[dict[str, Any]] = Field(min_length=1)
    user: str | None = None
    safety_identifier: str | None = None
    tools: list[dict[str, Any]] | None = None
    stream: bool | None = None
    stream_options: _StreamOptions | None = None
    # A turn has one reply, of text.
    n: Literal[1] | None = None
    logprobs: Literal[False] | None = None
    modalities: list[Literal["text"]] | None = None
    audio: None = None
    top_logprobs: None = None
    functions: None = None
    function_call: None = None
    # These tell OpenAI how to bill, cache and log. They change no reply.
    metadata: Any = None
    store: Any = None
    service_tier: Any = None
    prompt_cache_key: Any = None
    prompt_cache_retention: Any = None
    prediction: Any = None

    @classmethod
    def of(cls, body: dict[str, Any]) -> "CompletionRequest":
        try:
            return cls.model_validate({name: value for name, value in body.items() if value is not None})
        except ValidationError as error:
            problem = error.errors()[0]
            field = str(problem["loc"][0])[:100]
            why = "Rastro does not support it" if problem["type"] == "none_required" else problem["msg"]
            raise invalid(field, f"`{field}`: {why}.") from None

    @property
    def options(self) -> dict[str, Any]:
        known = {name: value for name in _Options.model_fields if (value := getattr(self, name)) is not None}
        return known | self.unknown_options

    @property
    def unknown_options(self) -> dict[str, Any]:
        """Those that Rastro does not know, for `Models.check_options`."""
        return self.model_extra or {}

    @property
    def wants_usage(self) -> bool:
        return bool(self.stream_options and self.stream_options.include_usage)

    @property
    def system(self) -> str | None:
        given = ((i, each) for i, each in enumerate(self.messages) if each.get("role") in _SYSTEM)
        return (
            "\n\n".join(text_of(each.get("content"), f"messages[{i}].content") for i, each in given) or None
        )

    def turns(self, settings: Settings) -> list[list[IncomingMessage]]:
        if len(self.messages) > settings.max_import_messages:
            message = f"`messages` has more than {settings.max_import_messages:,}. Raise RASTRO_MAX_IMPORT_MESSAGES."
            raise Refusal(ErrorCode.TOO_LARGE, message, "messages")
        turns: list[list[IncomingMessage]] = []
        for i, given in enumerate(self.messages):
            field, role = f"messages[{i}]", given.get("role")
            if role in _SYSTEM:
                continue
            if not isinstance(role, str) or role not in _ROLES:
                raise invalid(
                    f"{field}.role", f"`{field}.role` must be one of {', '.join([*_SYSTEM, *_ROLES])}."
                )
            incoming = read_message(given, _ROLES[role], field)
            if incoming.role == Role.ASSISTANT and not incoming.text.strip() and not incoming.tool_calls:
                continue  # What a client keeps of a reply that it cut off before the first word.
            if not turns or incoming.role == Role.USER:
                turns.append([])
            turns[-1].append(checked_message(incoming, field, settings, f"{field}.content", Channel.OPENAI))
        for turn in turns:
            _check_results(turn)
        if not turns or turns[-1][0].role != Role.USER or not all(map(_is_step, turns[-1][1:])):
            raise invalid(
                "messages", "`messages` must end with a user's message, or with tool steps after one."
            )
        return turns


def _is_step(incoming: IncomingMessage) -> bool:
    return incoming.role == Role.TOOL or bool(incoming.tool_calls)


def _check_results(turn: Sequence[IncomingMessage]) -> None:
    waiting: list[str] = []
    for incoming in turn:
        if incoming.tool_call_id in waiting:
            waiting.remove(incoming.tool_call_id)
        elif incoming.role == Role.TOOL:
            raise invalid("messages", "A `tool` message must answer one of the `tool_calls` just before it.")
        elif waiting:
            break
        else:
            waiting = [call.id for call in incoming.tool_calls]
    if waiting:
        raise invalid(
            "messages", f"The tool call {waiting[0]!r} must be followed by a `tool` message for it."
        )
