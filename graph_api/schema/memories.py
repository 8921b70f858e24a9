import asyncio
from datetime import datetime
from typing import Annotated, Any

import strawberry
from strawberry import UNSET, Parent
from strawberry.scalars import JSON

from graph_api.context import Info
from graph_api.schema.common import AsOf, Node, described, or_none
from graph_api.schema.connections import Connection, paged
from graph_api.schema.erasure import erasure_field, unfinished_erasure_field
from graph_api.schema.fields import loaded_field, node_field, page_field
from graph_api.schema.impact import impact_field
from graph_api.schema.injections import expired_injections_field, injections_field, receiving_sessions_field
from graph_api.schema.links import (
    DigestType,
    FactType,
    MessageType,
    PortraitType,
    SummaryType,
    TurnType,
    UserType,
)
from graph_api.schema.uses import uses_field
from memory_graph.memories.listing import MemoryFilter, read_history, read_revisions, read_sessions_metadata
from memory_graph.memories.recall import ids_with_metadata
from memory_graph.model import memories as records
from memory_graph.model.base import Record
from memory_graph.model.conversations import Agent, Message, Turn, User, tool_of
from memory_graph.model.metadata import Metadata, metadata_of
from memory_graph.model.vocabulary import (
    ChangeKind,
    CommitmentState,
    Confidence,
    MemoryKind,
    MemoryStatus,
    Provenance,
    Role,
)
from memory_graph.store.paging import Page, Window
from memory_graph.traces.sources import (
    BUILT_ON,
    SOURCE_ROWS,
    SOURCES,
    Evidence,
    read_closings,
    read_first_sources,
)
from memory_graph.traces.transcripts import read_messages


@strawberry.type(
    description="Where a memory came from. `quote` is message.text[start:end], counted in Unicode code points."
)
class Source:
    start: int = described("Where the quote starts in the message.")
    end: int = described("Where it ends.")
    quote: str = described("The very words.")

    @strawberry.field(graphql_type=MessageType, description="The message that holds them.")
    @staticmethod
    def message(evidence: Parent[Evidence]) -> Message:
        return evidence.message

    @strawberry.field(graphql_type=TurnType, description="The turn that they were said in.")
    @staticmethod
    async def turn(evidence: Parent[Evidence], info: Info) -> Turn:
        return await info.context.loaders.get(Turn, evidence.message.turn_id)

    @strawberry.field(description="Whose words they are.")
    @staticmethod
    def role(evidence: Parent[Evidence]) -> Role:
        return evidence.message.role

    @strawberry.field(description="The name of the tool, if they are a tool's result.")
    @staticmethod
    async def tool(evidence: Parent[Evidence], info: Info) -> str | None:
        if (message := evidence.message).role != Role.TOOL:
            return None
        return tool_of(message, await info.context.loaders.load(read_messages, message.turn_id))


@strawberry.type(description="One text that a memory has had. It never changes.")
class Revision:
    number: int = described("From 1.")
    text: str = described("The text.")
    provenance: Provenance = described("Who or what wrote it.")
    at: datetime = described("When it was stored.")
    author: str | None = described("The id of the key that wrote it, or `admin`. Null if a machine did.")


@strawberry.type(description="One step of a memory's history, with the state that it left.")
class Change:
    kind: ChangeKind = described("What happened.")
    recorded_at: datetime = described("When Rastro recorded it.")
    said_at: datetime | None = described("When the words behind it were said, if any were.")
    author: str | None = described("The id of the key that did it, or `admin`. Null if a machine did.")
    revision: int = described("The revision afterwards.")
    status: MemoryStatus = described("The status afterwards.")

    @strawberry.field(
        graphql_type=Source | None, description="The user's words that asked for it, if any did."
    )
    @staticmethod
    async def reason(change: Parent[records.Change], info: Info) -> Evidence | None:
        message = await info.context.loaders.find(Message, change.reason_message_id)
        return Evidence(message, change.reason_start or 0, change.reason_end or 0) if message else None


@strawberry.interface(description="A fact, a commitment or the trajectory.")
class Memory(Node):
    text: str = described("Its current text.")
    revision: int = described("The number of its current revision.")
    provenance: Provenance = described("Who or what wrote the current text.")
    confidence: Confidence = described("Whether it was said outright.")
    status: MemoryStatus = described("Where it is in its life.")
    learned_at: datetime = described("When it was first said.")
    last_seen_at: datetime = described("When it was last said.")
    expires_at: datetime | None = described("From then on it is never recalled.")
    deleted_at: datetime | None = described(
        "When a builder deleted it, its user asked to forget it, or else its `replacedAt`."
    )
    forgotten: bool = described("Whether it is deleted because its user asked to forget it.")
    replaced_at: datetime | None = described(
        "When it left memory, because every turn that said it was replaced."
    )
    erasure: object = erasure_field()
    unfinished_erasure: object = unfinished_erasure_field()
    quarantined: bool = described("Whether it is held back from prompts, pending or after review.")
    quarantine_reason: str | None = described("Why it was held back, if it ever was.")
    speaker: str | None = described("Whose it is, where several people speak as one user.")
    tags: list[str] = described("Free labels, in lower case.")
    type_label: str | None = described("The agent's type label when it was learned.")
    extractor: str | None = described("The model that extracted it, or `rules`.")
    extractor_version: str | None = described("The version of that model's prompt, or of the rules.")
    portraits: object = page_field(
        Connection[PortraitType], BUILT_ON, "The portraits that it went into.", kind="portrait"
    )
    summaries: object = page_field(
        Connection[SummaryType], BUILT_ON, "The summaries of sessions that said it.", kind="summary"
    )
    digests: object = page_field(
        Connection[DigestType], BUILT_ON, "The digests that stood for it.", kind="digest"
    )
    injections: object = injections_field()
    expired_injection_count: int = expired_injections_field()
    uses: object = uses_field()
    receiving_sessions: object = receiving_sessions_field()
    impact: object = impact_field()

    @strawberry.field(
        description="The sentences of a builder's trajectory, or the words of a commitment, that are kept from "
        "prompts because they repeat something that was taken back."
    )
    @staticmethod
    async def withheld_quotes(memory: Parent[records.Memory], info: Info) -> list[str]:
        if memory.kind == MemoryKind.FACT or memory.deleted_at:
            return []
        services, loaders = info.context.services, info.context.loaders
        own, knowledge, agent = await asyncio.gather(
            loaders.shared(services.working_sets.current, memory.owner_id),
            loaders.shared(services.working_sets.current, memory.agent_id),
            loaders.get(Agent, memory.agent_id),
        )
        current = own.memories.get(memory.id, memory)
        withheld = own.screen(agent, knowledge, services.now()).withheld_in(current)
        return [current.text[each.start : each.end] for each in withheld]

    @strawberry.field(graphql_type=UserType | None, description="Whom it is about. Null for agent knowledge.")
    @staticmethod
    async def user(memory: Parent[records.Memory], info: Info) -> User | None:
        return await info.context.loaders.find(User, memory.owner_id)

    @strawberry.field(
        graphql_type=Source | None,
        description="The first source, which backs revision 1. Null when a builder wrote it.",
    )
    @staticmethod
    async def extracted_at(memory: Parent[records.Memory], info: Info) -> Evidence | None:
        if memory.provenance == Provenance.BUILDER_AUTHORED:
            return None
        return await info.context.loaders.load(read_first_sources, memory.id)

    sources = page_field(Connection[Source], SOURCES, "Every time it was said, in order.")
    revisions = loaded_field(list[Revision], read_revisions, "Every text that it has had, oldest first.")
    history = loaded_field(list[Change], read_history, "Everything that has happened to it, oldest first.")


async def _all_metadata(fact: records.Memory, info: Info) -> list[Metadata]:
    return (
        []
        if fact.erasure_id
        else metadata_of(fact, await info.context.loaders.load(read_sessions_metadata, fact.id))
    )


@strawberry.type(description="Something durable about a user, or a piece of an agent's knowledge.")
class Fact(Memory):
    @strawberry.field(description="Whether it is agent knowledge that the agent noted in Training.")
    @staticmethod
    def noted_by_agent(fact: Parent[records.Memory]) -> bool:
        return fact.of_agent and fact.extractor is not None

    @strawberry.field(description="Whether it is first in line for every prompt, and never aged.")
    @staticmethod
    def essential(fact: Parent[records.Memory]) -> bool:
        return bool(fact.essential)

    @strawberry.field(
        graphql_type=Revision | None, description="Its current revision, if it has been edited."
    )
    @staticmethod
    async def last_edit(fact: Parent[records.Memory], info: Info) -> records.Revision | None:
        if fact.revision == 1:
            return None
        revisions = await info.context.loaders.load(read_revisions, fact.id)
        return next((each for each in revisions if each.number == fact.revision), None)

    @strawberry.field(graphql_type=JSON | None, description="The caller's own: the last of `allMetadata`.")
    @staticmethod
    async def metadata(fact: Parent[records.Memory], info: Info) -> Metadata | None:
        return next(reversed(await _all_metadata(fact, info)), None)

    @strawberry.field(
        graphql_type=list[JSON], description="Each metadata that it is found under, the latest last."
    )
    @staticmethod
    async def all_metadata(fact: Parent[records.Memory], info: Info) -> list[Metadata]:
        return await _all_metadata(fact, info)

    superseded_by = node_field(FactType | None, "superseded_by_id", "The fact that contradicted it.")


@strawberry.type(description="A promise. It was made at `learnedAt`.")
class Commitment(Memory):
    state: CommitmentState = described("Whether it is still owed.")
    promised_by: Role = described("Who made it.")
    due_at: datetime | None = described("When it is due, if that was said.")

    @strawberry.field(graphql_type=Source | None, description="The words that showed it was kept or dropped.")
    @staticmethod
    async def closed_by(commitment: Parent[records.Memory], info: Info) -> Evidence | None:
        if commitment.state == CommitmentState.OPEN:
            return None
        return await info.context.loaders.load(read_closings, commitment.id)


@strawberry.type(description="A short narrative of who a user is becoming.")
class Trajectory(Memory):
    derived_from = page_field(
        Connection[Fact], SOURCE_ROWS, "The facts that it was written from. None if a builder wrote it."
    )


def facts_field(description: str) -> Any:
    """The facts of a user, or of an agent."""

    async def facts(
        owner: Parent[Record],
        info: Info,
        window: Window,
        status: list[MemoryStatus] | None = UNSET,
        provenance: list[Provenance] | None = UNSET,
        text: Annotated[
            str | None, strawberry.argument("Part of the text, in any case and accents.")
        ] = UNSET,
        tag: str | None = UNSET,
        deleted: Annotated[bool, strawberry.argument("List the deleted ones instead.")] = False,
        as_of: AsOf = UNSET,
        essential: bool | None = UNSET,
        metadata: Annotated[JSON | None, strawberry.argument("As in `RecallFilter`.")] = UNSET,
    ) -> Page[records.Memory]:
        wanted = MemoryFilter(
            MemoryKind.FACT,
            text or None,
            tag or None,
            status or None,
            provenance or None,
            deleted=deleted,
            essential=or_none(essential),
            only_ids=await ids_with_metadata(info.context.services, owner.id, or_none(metadata)),
        )
        return await info.context.loaders.memories(owner.id, wanted, window, as_of)

    return paged(Connection[Fact], description)(facts)
