"""Finds options for Rastro's own calls that a model accepts, by dropping those that it refuses.

No table of models could say: a deployment's name tells nothing of what is behind it.
"""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from memory_graph.model.calls import Completion
from memory_graph.model.errors import ModelError, PromptTooLong, QuotaExhausted

_TEMPERATURE = re.compile("temperature", re.IGNORECASE)
_LIMIT = re.compile(r"max(?:imum)?[\w ]{0,12}tokens", re.IGNORECASE)
_FORMAT = re.compile("json|schema|format|grammar|tool", re.IGNORECASE)


@dataclass(frozen=True)
class OptionChoices:
    """What a model is asked for. Each tuple holds the choices that are left, the best first."""

    zero_temperature: bool = True
    limits: tuple[str, ...] = ()
    """The names under which to limit the output."""
    formats: tuple[str, ...] = ()
    reasons_at_length: bool = False

    def options(self, schema: Mapping[str, Any], output_tokens: int, reasoning_tokens: int) -> dict[str, Any]:
        options: dict[str, Any] = {"temperature": 0} if self.zero_temperature else {}
        if self.limits:
            options[self.limits[0]] = output_tokens + reasoning_tokens * self.reasons_at_length
        match self.formats:
            case ["json_schema", *_]:
                shape = {"name": "reply", "schema": schema}
                options["response_format"] = {"type": "json_schema", "json_schema": shape}
            case [kind, *_]:
                options["response_format"] = {"type": kind}
        return options

    def after(self, refusal: ModelError) -> "OptionChoices":
        """Returns the options to try next, or the same ones if no other could help."""
        if isinstance(refusal, PromptTooLong):  # Some count the limit of the output against the window.
            return replace(self, limits=())
        if refusal.status not in (400, 422) or isinstance(refusal, QuotaExhausted):
            return self
        said = f"{refusal.code} {refusal.reason}"
        if self.zero_temperature and _TEMPERATURE.search(said):
            return replace(self, zero_temperature=False)
        if self.limits and _LIMIT.search(said):
            return replace(self, limits=self.limits[1:])
        if self.formats and _FORMAT.search(said):
            return replace(self, formats=self.formats[1:])
        return replace(self, zero_temperature=False, formats=())


FOR_REPLAY = OptionChoices()
FOR_JSON = OptionChoices(
    limits=("max_tokens", "max_completion_tokens"), formats=("json_schema", "json_object")
)


async def negotiate(
    choices: OptionChoices, call: Callable[[OptionChoices], Awaitable[Completion]]
) -> tuple[OptionChoices, Completion]:
    """Calls until some options are accepted, and returns them. The reply counts every call's tokens."""
    spent = Completion("")
    while True:
        try:
            completion = await call(choices)
        except ModelError as refusal:
            if choices == (choices := choices.after(refusal)):
                raise
            continue
        spent = replace(
            completion,
            prompt_tokens=spent.prompt_tokens + completion.prompt_tokens,
            reply_tokens=spent.reply_tokens + completion.reply_tokens,
            cached_tokens=spent.cached_tokens + completion.cached_tokens,
            cache_write_tokens=spent.cache_write_tokens + completion.cache_write_tokens,
            reasoning_tokens=spent.reasoning_tokens + completion.reasoning_tokens,
        )
        if choices.reasons_at_length or not (choices.limits and completion.cut_off_by_reasoning):
            return choices, spent
        # At temperature 0, reasoning can go round in circles.
        choices = replace(choices, reasons_at_length=True, zero_temperature=False)
