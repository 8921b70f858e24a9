"""A message on its way in: checked, embedded, and then sealed into its session's chain."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from datetime import datetime
from itertools import chain

from more_itertools import chunked

from memory_graph.embedding.passages import Prefetched, embed_passages
from memory_graph.model.attachments import Attachment
from memory_graph.model.chain import Chain, message_event, new_salt, salted_digest
from memory_graph.model.checks import TextLimit, checked_label, invalid, optional_label
from memory_graph.model.conversations import Message, ToolCall, Turn
from memory_graph.model.erasures import MASK
from memory_graph.model.ids import new_id
from memory_graph.model.vectors import pack_vectors
from memory_graph.model.vocabulary import Channel, ReviewState, Role, SessionMode
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_prompt_injection
from memory_graph.safety.secrets import find_secrets
from memory_graph.services import Services
from memory_graph.settings import Settings
from memory_graph.text.passages import Span

_SHORT_ENOUGH_FOR_THE_LOOP = 2000
_CALL_ID = TextLimit(1_000_000)
"""Gemini's holds the signature of its reasoning, and grows with that."""


@dataclass(frozen=True)
class IncomingMessage:
    role: Role
    text: str
    name: str | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None
    external_id: str | None = None
    at: datetime | None = None
    attachments: tuple[Attachment, ...] = ()
    reasoning: str | None = None
    """As JSON. It is kept only beside tool calls, to go back to the provider, and is never memory."""
    spans: tuple[Span, ...] = ()
    vectors: bytes | None = None
    secrets: tuple[Span, ...] = ()
    withheld: tuple[int, ...] | None = None
    """As a stored message has them, if this one takes the place of one that lost words to an erasure."""
    prompt_injection: str | None = None
    """Why it looks like a prompt injection, if it does."""

    @property
    def tool_calls_json(self) -> str | None:
        return (
            json.dumps(list(map(astuple, self.tool_calls)), ensure_ascii=False) if self.tool_calls else None
        )

    def in_place_of(self, first: "Message | IncomingMessage") -> "IncomingMessage":
        """Returns it as the message of a regenerated turn, which the user has not said anew.

        It keeps its time, so that what a builder has taken back since stays so, and what was erased stays out.
        """
        text = first.text if first.withheld else self.text
        for start, end in chunked(first.withheld or (), 2):
            text = text[:start] + MASK * (end - start) + text[end:]
        return replace(self, text=text, at=first.at, withheld=first.withheld)

    def says_the_same_as(self, message: Message) -> bool:
        """Whether this is the stored message again.

        Words that were erased match any, so that a repeated request does not bring them back.
        """
        if message.erasure_id or message.withheld:
            alike = (stored in (own, MASK) for own, stored in zip(self.text, message.text, strict=False))
            same_text = self.role == Role.TOOL or (len(self.text) == len(message.text) and all(alike))
            return same_text and (self.role, self.tool_call_id) == (message.role, message.tool_call_id)
        mine = self.role, self.text, self.tool_calls, self.tool_call_id
        return mine == (message.role, message.text, message.tool_calls, message.tool_call_id)


def checked_message(
    incoming: IncomingMessage,
    field: str,
    settings: Settings,
    text_field: str | None = None,
    channel: Channel = Channel.GRAPHQL,
) -> IncomingMessage:
    tool_limit = settings.tool_limit
    limit = tool_limit if incoming.role == Role.TOOL or channel == Channel.OPENAI else settings.message_limit
    if incoming.tool_calls and incoming.role != Role.ASSISTANT:
        raise invalid(f"{field}.toolCalls", "Only an ASSISTANT message can call tools.")
    if incoming.tool_call_id and incoming.role != Role.TOOL:
        raise invalid(f"{field}.toolCallId", "Only a TOOL message can answer a tool call.")
    calls = tuple(
        ToolCall(
            _CALL_ID.check(call.id, f"{field}.toolCalls.id"),
            checked_label(call.name, f"{field}.toolCalls.name"),
            tool_limit.check(call.arguments, f"{field}.toolCalls.arguments", may_be_empty=True),
        )
        for call in incoming.tool_calls
    )
    return replace(
        incoming,
        text=limit.check(
            incoming.text,
            text_field or f"{field}.text",
            may_be_empty=bool(calls) or incoming.role == Role.TOOL or channel == Channel.OPENAI,
        ),
        name=optional_label(incoming.name, f"{field}.name"),
        tool_calls=calls,
        tool_call_id=_CALL_ID.check(call_id, f"{field}.toolCallId")
        if (call_id := incoming.tool_call_id)
        else None,
        external_id=optional_label(incoming.external_id, f"{field}.externalId"),
    )


async def analyse(
    services: Services, said: Sequence[IncomingMessage], prefetched: Prefetched | None = None
) -> list[IncomingMessage]:
    """Adds vectors and what the filters find. Tool output gets no vectors, so it is never recalled."""
    wanted = [i for i, incoming in enumerate(said) if incoming.role != Role.TOOL and incoming.text.strip()]
    results, analysed = await asyncio.gather(
        embed_passages(
            services.embed, [said[i].text[: services.settings.max_message_chars] for i in wanted], prefetched
        ),
        _filter(said),
    )
    for i, (spans, vectors) in zip(wanted, results, strict=True):
        analysed[i] = replace(analysed[i], spans=tuple(spans), vectors=pack_vectors(vectors))
    return analysed


async def _filter(said: Sequence[IncomingMessage]) -> list[IncomingMessage]:
    long = sum(len(incoming.text) for incoming in said) > _SHORT_ENOUGH_FOR_THE_LOOP
    return await asyncio.to_thread(filtered, said) if long else filtered(said)


def filtered(said: Sequence[IncomingMessage]) -> list[IncomingMessage]:
    return [
        replace(
            incoming,
            secrets=tuple((found.start, found.end) for found in find_secrets(incoming.text)),
            prompt_injection=find_prompt_injection(incoming.text, Scrutiny.USER_TEXT)
            if incoming.role == Role.USER
            else None,
        )
        for incoming in said
    ]


def append_message(
    services: Services, incoming: IncomingMessage, turn: Turn, events: Chain, now: datetime, mode: SessionMode
) -> Message:
    prompt_injection = (
        incoming.prompt_injection if mode == SessionMode.LIVE else None
    )  # No other session's messages are recalled.
    calls, salt = incoming.tool_calls_json, new_salt()
    message = Message(
        id=new_id("message"),
        agent_id=turn.agent_id,
        owner_id=turn.owner_id,
        session_id=turn.session_id,
        turn_id=turn.id,
        turn_index=turn.index,
        role=incoming.role,
        text=incoming.text,
        at=incoming.at or now,
        name=incoming.name,
        external_id=incoming.external_id,
        tool_calls_json=calls,
        tool_call_id=incoming.tool_call_id,
        passages=tuple(chain.from_iterable(incoming.spans)),
        vectors=incoming.vectors,
        embedding_model=services.embedder.name if incoming.vectors else None,
        secrets=tuple(chain.from_iterable(incoming.secrets)) or None,
        withheld=incoming.withheld,
        quarantine_reason=prompt_injection,
        review_state=ReviewState.OPEN if prompt_injection else None,
        position=events.length + 1,
        salt=salt,
        digest=salted_digest(salt, incoming.text, incoming.name, calls, incoming.tool_call_id),
    )
    return message.model_copy(update={"seal": events.append(message_event(message))})
