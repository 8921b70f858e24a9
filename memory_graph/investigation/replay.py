"""Sends a past turn's prompt again, with memories removed or reworded. Nothing is stored."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from memory_graph.model.assembly import assemble, tools_of
from memory_graph.model.calls import Completion
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent, Message, Turn
from memory_graph.model.erasures import ERASED
from memory_graph.model.errors import ErrorCode, ModelError, Refusal, expired, no_model
from memory_graph.model.ids import kind_of
from memory_graph.model.injections import Injection, injections_of
from memory_graph.model.manifest import Contents, Manifest
from memory_graph.model.parts import Part, as_data
from memory_graph.services import Services
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes, require
from memory_graph.store.paging import LARGEST_PAGE, Window
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms
from memory_graph.traces.injections import read_contents, read_manifests
from memory_graph.traces.reception import has_most_of
from memory_graph.traces.sources import SOURCES, Evidence
from memory_graph.traces.transcripts import read_messages

_SOURCED_KINDS = ("fact", "commitment")


@dataclass(frozen=True)
class Variant:
    messages: list[dict[str, Any]]
    altered: list[Injection]
    """The lines that were removed, cut or reworded, as the turn had them."""


@dataclass(frozen=True)
class Replay:
    messages: list[dict[str, Any]]
    altered: list[Injection]
    original_reply: str | None
    reply: str | None = None
    control_reply: str | None = None


@dataclass(frozen=True)
class PastCall:
    """A turn's last call to the model."""

    services: Services
    manifest: Manifest
    contents: Contents
    injections: list[Injection]
    sources: Mapping[str, Sequence[Evidence]]
    model: str | None
    original_reply: str | None

    @classmethod
    async def of(cls, services: Services, turn_id: str) -> "PastCall":
        database = services.database
        turn = await require(database, Turn, turn_id, "turnId")
        [manifests], [messages] = (
            await read_manifests(database, [turn.id]),
            await read_messages(database, [turn.id]),
        )
        if turn.prompt_expired_at:
            raise expired("turnId")
        if not manifests:
            raise Refusal(
                ErrorCode.CONFLICT, "This turn has no recorded prompt, so it cannot be replayed.", "turnId"
            )
        manifest = manifests[-1]
        contents = await read_contents(database, manifest.detail.content_ids())
        contents = await _without_listed(database, contents)
        injections = injections_of(manifest, contents)
        ids = [each.item_id for each in injections if kind_of(each.item_id) in _SOURCED_KINDS]
        pages = await SOURCES.pages(database, ids, Window(LARGEST_PAGE), {})
        model = manifest.model or services.chat_model(await require(database, Agent, turn.agent_id, "turnId"))
        answer = next((each for each in messages if each.position > manifest.position), None)
        sources = {memory_id: page.nodes for memory_id, page in zip(ids, pages, strict=True)}
        return cls(
            services, manifest, contents, injections, sources, model, _as_text(answer) if answer else None
        )

    def variant(self, without: Collection[str], reworded: Mapping[str, str] = {}) -> Variant:
        """Returns the prompt with these items removed or reworded.

        A memory takes its echoes with it, or the model would still be told the same thing.
        """
        gone = [each for each in self.injections if each.item_id in without or each.item_id in reworded]
        memories = [each for each in gone if kind_of(each.item_id) in _SOURCED_KINDS]
        texts = {each.part_id: as_data(reworded.get(each.item_id, "")) for each in gone}
        for each in self.injections:
            if each.part_id not in texts and kind_of(each.item_id) not in (*_SOURCED_KINDS, "reference"):
                texts[each.part_id] = self._without_echoes(each, memories)
        altered = [each for each in self.injections if texts.get(each.part_id, each.text) != each.text]
        contents = {
            id: part.model_copy(update={"text": texts.get(id, part.text)})
            for id, part in self.contents.items()
        }
        dropped = {each.part_id for each in altered if not texts[each.part_id]}
        return Variant(assemble(self.manifest.detail, contents, dropped), altered)

    async def answer(self, variant: Variant) -> str:
        if self.model is None:
            raise no_model()
        services, tools = self.services, tools_of(self.manifest.detail, self.contents)
        try:
            completion = await services.models.complete_again(self.model, variant.messages, tools)
        except ModelError as error:
            raise Refusal(ErrorCode.MODEL_FAILED, str(error)) from error
        services.metrics.tokens.labels("replay").inc(completion.tokens)
        return _as_text(completion)

    def _without_echoes(self, line: Injection, memories: Sequence[Injection]) -> str:
        """Returns a line's text without what repeats these memories.

        An excerpt goes whole. A summary, portrait, digest or trajectory loses only the sentences.
        """
        if kind_of(line.item_id) == "message":
            quotes = (
                s for each in memories for s in self.sources[each.item_id] if s.message.id == line.item_id
            )
            quoted = any(as_data(s.quote) in line.text or line.text in as_data(s.quote) for s in quotes)
            return "" if quoted or _repeats(line.text, memories) else line.text
        sentences = [line.text[start:end] for start, end in split_sentences(line.text)]
        kept = [each for each in sentences if not _repeats(each, memories)]
        return line.text if kept == sentences else " ".join(kept)


async def replay(
    services: Services, turn_id: str, without: Sequence[str], reworded: Mapping[str, str], control: bool
) -> Replay:
    """Sends a past turn's prompt again, altered.

    With `control`, the unchanged prompt is sent too, to show how much the model varies by itself.
    """
    call = await PastCall.of(services, turn_id)
    sent = {each.item_id for each in call.injections}
    for field, ids in (("without", without), ("reword", reworded)):
        if not sent.issuperset(ids):
            raise invalid(
                field, f"`{field}` names something that was not in this prompt. See its `injections`."
            )
    if reworded.keys() & set(without):
        raise invalid("reword", "A memory cannot be both removed and reworded.")
    variant = call.variant(
        without, {id: services.settings.message_limit.check(t, "reword") for id, t in reworded.items()}
    )
    try:
        reply = await call.answer(variant)
        control_reply = await call.answer(call.variant(())) if control else None
    except Refusal as refusal:  # The prompt is still of use to someone who calls their own model.
        refusal.kept = Replay(variant.messages, variant.altered, call.original_reply)
        raise
    return Replay(variant.messages, variant.altered, call.original_reply, reply, control_reply)


async def _without_listed(database: Database, contents: Contents) -> Contents:
    """Blanks the messages that an erasure has listed since, and the excerpts of them."""
    item_ids = {id: each.item_id if isinstance(each, Part) else id for id, each in contents.items()}
    said = await read_nodes(database, {each for each in item_ids.values() if kind_of(each) == "message"})
    listed = {id for id, each in said.items() if isinstance(each, Message) and each.may_repeat_erased}

    def blanked(content: Part | Message) -> Part | Message:
        if isinstance(content, Message) and content.tool_calls_json:
            calls = json.dumps([(call.id, call.name, "{}") for call in content.tool_calls])
            content = content.model_copy(update={"tool_calls_json": calls})
        return content.model_copy(update={"text": ERASED})

    return {id: blanked(each) if item_ids[id] in listed else each for id, each in contents.items()}


def _repeats(text: str, memories: Sequence[Injection]) -> bool:
    said = content_terms(text)
    return any(has_most_of(content_terms(each.text), said) for each in memories)


def _as_text(answer: Completion | Message) -> str:
    """Returns an answer as text, with its tool calls, since those are an answer too."""
    return "\n".join(
        filter(None, [answer.text, *(f"{call.name}({call.arguments})" for call in answer.tool_calls)])
    )
