"""What goes to a model beside a prompt's messages, and what comes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from memory_graph.model.attachments import Attachment
from memory_graph.model.conversations import ToolCall
from memory_graph.model.parts import Line
from memory_graph.model.recall_filter import RecordedSearch
from memory_graph.model.vocabulary import Role

REASONING_FIELDS = "reasoning_content", "thinking_blocks", "reasoning_items"
"""Where a message has its model's reasoning, and the signatures that a provider wants back."""

OnDelta = Callable[[dict[str, Any]], None]
"""Hears each piece of a streamed reply, as the `delta` of one of OpenAI's chunks."""


@dataclass(frozen=True)
class ClientTurn:
    """One turn of the history that a client sent."""

    stored_ids: tuple[str, ...]
    """The messages of the stored turn that it stands for, if there is one."""
    messages: tuple[str | Line, ...]
    """Each as the id of the stored one that says the same, or else as a line that holds it."""


@dataclass(frozen=True)
class CallSetup:
    """What a caller brings to one call, besides the turn's own messages."""

    tools: str | None = None
    """Their definitions, as JSON."""
    system: str | None = None
    options: str | None = None
    """As JSON, in OpenAI's terms, such as `temperature`."""
    history: Sequence[ClientTurn] = ()
    """The turns before this one that the client sent. They go whole, whatever the budget."""
    attachments: Sequence[tuple[Role, str, tuple[Attachment, ...]]] = ()
    """In order, the role, text and attachments of each message that the client sent with any."""
    with_memory: bool = True
    instructions: str | None = None
    """Sent before `system`. A response that follows this one carries `system` over, and not these."""
    search: RecordedSearch | None = None
    """With this, the prompt holds only a search's results."""


@dataclass(frozen=True)
class Completion:
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    prompt_tokens: int = 0
    reply_tokens: int = 0
    finish_reason: str = "stop"
    refusal: str | None = None
    reasoning: Mapping[str, Any] = field(default_factory=dict)
    """Those of the `REASONING_FIELDS` that it has."""
    annotations: Sequence[Mapping[str, Any]] = ()
    """Such as a search model's citations. They are passed on, and not stored."""
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.reply_tokens

    @property
    def cut_off(self) -> bool:
        return self.finish_reason == "length"

    @property
    def cut_off_by_reasoning(self) -> bool:
        """Whether reasoning had a share in the output that ran out. Some providers neither show nor count it."""
        reasoned = self.reasoning_tokens or self.reasoning or "<think>" in self.text or not self.text.strip()
        return self.cut_off and bool(reasoned)

    @property
    def is_an_answer(self) -> bool:
        """Whether it says something, or says why it does not."""
        said = self.text.strip() or self.tool_calls or self.refusal
        return bool(said) or self.finish_reason in ("length", "content_filter")
