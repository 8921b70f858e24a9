"""The usage of a call that a caller made with a prepared prompt, which Rastro did not see."""

from collections.abc import Sequence
from dataclasses import dataclass

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.metering import new_usage
from memory_graph.model.checks import invalid, optional_label
from memory_graph.model.usage import TokenCounts, Usage
from memory_graph.model.vocabulary import Role, TurnState, UsagePurpose
from memory_graph.services import Services
from memory_graph.store.positions import Position
from memory_graph.text.tokens import count_tokens


@dataclass
class ReportedUsage:
    """What the caller says of its call. A count that it leaves out is estimated."""

    model: str | None = None
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    cached_tokens: int | None = None

    def __post_init__(self) -> None:
        self.model = optional_label(self.model, "usage.model")
        if any((count or 0) < 0 for count in (self.prompt_tokens, self.reply_tokens, self.cached_tokens)):
            raise invalid("usage", "A count of tokens cannot be negative.")
        if (self.cached_tokens or 0) > (self.prompt_tokens or 0):
            raise invalid(
                "usage.cachedTokens", "`cachedTokens` are part of `promptTokens`, and cannot be more."
            )


def callers_usage(
    services: Services, position: Position, said: Sequence[IncomingMessage], reported: ReportedUsage | None
) -> Usage | None:
    """Returns the usage behind these messages, unless nothing shows that the caller called a model for them."""
    turn = position.turn
    if not turn or not (reported or turn.state == TurnState.PREPARED):
        return None
    given = reported or ReportedUsage()
    written = "".join(
        each.text + "".join(call.name + call.arguments for call in each.tool_calls)
        for each in said
        if each.role == Role.ASSISTANT
    )
    tokens = TokenCounts(
        position.prompt_tokens if given.prompt_tokens is None else given.prompt_tokens,
        count_tokens(written) if given.reply_tokens is None else given.reply_tokens,
        given.cached_tokens or 0,
        estimated=None in (given.prompt_tokens, given.reply_tokens),
    )
    return new_usage(services, UsagePurpose.CHAT, turn, turn.id, given.model, tokens)
