"""Reads a request for a response, and refuses by name what only OpenAI's own servers can do."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, PositiveInt, ValidationError

from graph_api.openai_route.answering import Json
from graph_api.openai_route.requests import CallParameters
from memory_graph.model.checks import invalid
from memory_graph.model.errors import Refusal

_UNSUPPORTED = {
    "background": "Wait for the response, or stream it.",
    "conversation": "Use `previous_response_id`, or send the history in `input`.",
    "prompt": "Send its text as `instructions`.",
    "context_management": "Leave it out.",
    "moderation": "Leave it out.",
    "top_logprobs": "Leave it out.",
}
_LOGPROBS = "message.output_text.logprobs"
_FUNCTION_FIELDS = "name", "description", "parameters", "strict"


def unsupported(field: str, what: str, remedy: str) -> Refusal:
    return invalid(field, f"`{field}`: Rastro does not support {what[:100]}. {remedy}")


class _Text(BaseModel):
    format: Json = {"type": "text"}
    verbosity: str | None = None


class _Reasoning(BaseModel):
    effort: str | None = None


class ResponseRequest(BaseModel):
    """The parameters in which this API differs from chat completions. Any other is read as one of theirs."""

    model_config = ConfigDict(extra="allow")

    input: str | list[Json] = []
    instructions: str | None = None
    previous_response_id: str | None = None
    tools: list[Json] = []
    tool_choice: Literal["auto", "none", "required"] | Json | None = None
    text: _Text = _Text()
    reasoning: _Reasoning = _Reasoning()
    max_output_tokens: PositiveInt | None = None
    include: list[str] = []
    stream: bool = False
    # These change no reply that Rastro gives: they concern OpenAI's own tools, storage and billing.
    stream_options: Any = None
    truncation: Any = None
    max_tool_calls: Any = None
    prompt_cache_options: Any = None

    @classmethod
    def of(cls, body: Json) -> "ResponseRequest":
        for name, remedy in _UNSUPPORTED.items():
            if body.get(name):
                raise unsupported(name, "it", remedy)
        given = {
            name: value for name, value in body.items() if value is not None and name not in _UNSUPPORTED
        }
        try:
            request = cls.model_validate(given)
        except ValidationError as error:
            fault = error.errors()[-1]
            raise invalid(field := str(fault["loc"][0]), f"`{field}`: {fault['msg']}.") from None
        if _LOGPROBS in request.include:
            raise unsupported("include", _LOGPROBS, "Leave it out.")
        if request.input == [] and not (request.instructions or request.previous_response_id):
            raise invalid("input", "`input` is missing. Send text, or a list of items.")
        return request

    @property
    def items(self) -> list[Json]:
        return [{"role": "user", "content": self.input}] if isinstance(self.input, str) else self.input

    def as_chat(self) -> CallParameters:
        """Returns everything but the conversation, in a chat completion's terms."""
        tools, tool_choice = self._chat_tools()
        return CallParameters.of(
            (self.model_extra or {})
            | {"tools": tools or None, "tool_choice": tool_choice if tools else None}
            | ({} if tools else {"parallel_tool_calls": None})
            | _given(
                max_completion_tokens=self.max_output_tokens,
                response_format=self._response_format(),
                verbosity=self.text.verbosity,
                reasoning_effort=self.reasoning.effort,
            )
        )

    def _chat_tools(self) -> tuple[list[Json], str | Json | None]:
        """Returns the tools and the choice among them. Few providers know `allowed_tools`, so it is applied here."""
        tools = [_chat_tool(tool, f"tools[{i}]") for i, tool in enumerate(self.tools)]
        match self.tool_choice:
            case str() | None:
                return tools, self.tool_choice
            case {"type": "function", "name": str(name)}:
                return tools, {"type": "function", "function": {"name": name}}
            case {"type": "allowed_tools", "mode": str(mode), "tools": list(allowed)}:
                names = [each.get("name") for each in allowed if isinstance(each, dict)]
                return [tool for tool in tools if tool["function"]["name"] in names], mode
        raise unsupported("tool_choice", "this choice", "Name a function, or list the `allowed_tools`.")

    def _response_format(self) -> Json | None:
        match self.text.format:
            case {"type": "text"}:
                return None
            case {"type": "json_object"}:
                return {"type": "json_object"}
            case {"type": "json_schema", **schema}:
                return {"type": "json_schema", "json_schema": _given(**schema)}
        raise invalid("text.format", "`text.format.type` must be text, json_object or json_schema.")


def _chat_tool(tool: Json, field: str) -> Json:
    if (kind := tool.get("type")) != "function":
        raise unsupported(f"{field}.type", f"tools of the type {kind}", "Use a function tool.")
    if not isinstance(tool.get("name"), str):
        raise invalid(f"{field}.name", f"`{field}` needs a `name`.")
    return {"type": "function", "function": _given(**{name: tool.get(name) for name in _FUNCTION_FIELDS})}


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
