"""Reads a chat completion request, and refuses what OpenAI would refuse."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from memory_graph.model.checks import invalid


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
    service_tier: str | None = None
    prompt_cache_key: str | None = None
    prompt_cache_retention: str | None = None
    prediction: dict[str, Any] | None = None


class _StreamOptions(BaseModel):
    include_usage: bool | None = None


class CallParameters(_Options):
    """All of a chat completion request but its messages."""

    model_config = ConfigDict(extra="allow")

    model: str = ""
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
    # Ignored: `metadata` would steer LiteLLM, and `store` would keep memory where no erasure reaches.
    metadata: Any = None
    store: Any = None

    @classmethod
    def of(cls, body: dict[str, Any]) -> Self:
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


class CompletionRequest(CallParameters):
    messages: list[dict[str, Any]] = Field(min_length=1)
