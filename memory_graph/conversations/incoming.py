"""A message on its way in: checked, embedded, and then sealed into its session's chain."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from datetime import datetime
from itertools import chain

from memory_graph.embedding.passages import Prefetched, embed_passages
from memory_graph.model.chain import Chain, message_event, new_salt, salted_digest
from memory_graph.model.checks import checked_label, checked_text, invalid, optional_label
from memory_graph.model.conversations import Message, ToolCall, Turn
from memory_graph.model.erasures import MASK
from memory_graph.model.ids import new_id
from memory_graph.model.vectors import pack_vectors
from memory_graph.model.vocabulary import ReviewState, Role, SessionMode
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_order
from memory_graph.safety.secrets import find_secrets
from memory_graph.services import Services
from memory_graph.settings import Settings
from memory_graph.text.passages import Span

_SHORT_ENOUGH_FOR_THE_LOOP = 2000


@dataclass(frozen=True)
class Speech:
    role: Role
    text: str
    name: str | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None
    external_id: str | None = None
    at: datetime | None = None
    spans: tuple[Span, ...] = ()
    vectors: bytes | None = None
    secrets: tuple[Span, ...] = ()
    order: str | None = None
    """Why it looks like a planted order, if it does."""

    def says_the_same_as(self, message: Message) -> bool:
        """Words that were erased match any, so that a repeated request does not bring them back."""
        if message.erasure_id:
            alike = (stored in (own, MASK) for own, stored in zip(self.text, message.text, strict=False))
            same_text = self.role == Role.TOOL or (len(self.text) == len(message.text) and all(alike))
            return same_text and (self.role, self.tool_call_id) == (message.role, message.tool_call_id)
        mine = self.role, self.text, self.tool_calls, self.tool_call_id
        return mine == (message.role, message.text, message.tool_calls, message.tool_call_id)


def checked_speech(speech: Speech, field: str, settings: Settings, text_field: str | None = None) -> Speech:
    def limited(text: str, name: str, may_be_empty: bool) -> str:
        longest, setting = settings.max_message_chars, "RASTRO_MAX_MESSAGE_CHARS"
        return checked_text(text, name, longest, setting=setting, may_be_empty=may_be_empty)

    if speech.tool_calls and speech.role != Role.ASSISTANT:
        raise invalid(f"{field}.toolCalls", "Only an ASSISTANT message can call tools.")
    if speech.tool_call_id and speech.role != Role.TOOL:
        raise invalid(f"{field}.toolCallId", "Only a TOOL message can answer a tool call.")
    calls = tuple(
        ToolCall(
            checked_label(call.id, f"{field}.toolCalls.id"),
            checked_label(call.name, f"{field}.toolCalls.name"),
            limited(call.arguments, f"{field}.toolCalls.arguments", True),
        )
        for call in speech.tool_calls
    )
    return replace(
        speech,
        text=limited(speech.text, text_field or f"{field}.text", bool(calls) or speech.role == Role.TOOL),
        name=optional_label(speech.name, f"{field}.name"),
        tool_calls=calls,
        tool_call_id=optional_label(speech.tool_call_id, f"{field}.toolCallId"),
        external_id=optional_label(speech.external_id, f"{field}.externalId"),
    )


async def analyse(
    services: Services, said: Sequence[Speech], prefetched: Prefetched | None = None
) -> list[Speech]:
    """Adds vectors and what the filters find. Tool output gets no vectors, so it is never recalled."""
    wanted = [i for i, speech in enumerate(said) if speech.role != Role.TOOL and speech.text.strip()]
    results, analysed = await asyncio.gather(
        embed_passages(services.embed, [said[i].text for i in wanted], prefetched), _filter(said)
    )
    for i, (spans, vectors) in zip(wanted, results, strict=True):
        analysed[i] = replace(analysed[i], spans=tuple(spans), vectors=pack_vectors(vectors))
    return analysed


async def _filter(said: Sequence[Speech]) -> list[Speech]:
    long = sum(len(speech.text) for speech in said) > _SHORT_ENOUGH_FOR_THE_LOOP
    return await asyncio.to_thread(filtered, said) if long else filtered(said)


def filtered(said: Sequence[Speech]) -> list[Speech]:
    return [
        replace(
            speech,
            secrets=tuple((found.start, found.end) for found in find_secrets(speech.text)),
            order=find_order(speech.text, Scrutiny.USER_TEXT) if speech.role == Role.USER else None,
        )
        for speech in said
    ]


def append_message(
    services: Services, speech: Speech, turn: Turn, events: Chain, now: datetime, mode: SessionMode
) -> Message:
    order = speech.order if mode == SessionMode.LIVE else None  # No other session's messages are recalled.
    calls = (
        json.dumps([astuple(c) for c in speech.tool_calls], ensure_ascii=False) if speech.tool_calls else None
    )
    salt = new_salt()
    message = Message(
        id=new_id("message"),
        agent_id=turn.agent_id,
        owner_id=turn.owner_id,
        session_id=turn.session_id,
        turn_id=turn.id,
        turn_index=turn.index,
        role=speech.role,
        text=speech.text,
        at=speech.at or now,
        name=speech.name,
        external_id=speech.external_id,
        tool_calls_json=calls,
        tool_call_id=speech.tool_call_id,
        passages=tuple(chain.from_iterable(speech.spans)),
        vectors=speech.vectors,
        embedding_model=services.embedder.name if speech.vectors else None,
        secrets=tuple(chain.from_iterable(speech.secrets)) or None,
        quarantine_reason=order,
        review_state=ReviewState.OPEN if order else None,
        position=events.length + 1,
        salt=salt,
        digest=salted_digest(salt, speech.text, speech.name, calls, speech.tool_call_id),
    )
    return message.model_copy(update={"seal": events.append(message_event(message))})
