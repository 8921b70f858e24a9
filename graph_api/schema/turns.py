from datetime import datetime

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.erasure import erasure_field
from graph_api.schema.explanations import diff_field, why_not_field
from graph_api.schema.fields import loaded_field, node_field
from graph_api.schema.links import (
    ClaimType,
    JobType,
    ManifestType,
    MemoryType,
    NoteType,
    SessionType,
    TurnType,
)
from graph_api.schema.memories import Memory, Revision
from graph_api.schema.payloads import Payload, subject
from graph_api.schema.usage import turn_usage_field
from graph_api.schema.uses import Use, uses_field
from memory_graph.conversations.notes import read_notes
from memory_graph.model import conversations as records
from memory_graph.model.conversations import reply_of
from memory_graph.model.manifest import Manifest
from memory_graph.model.vocabulary import Channel, LearningOutcome, Rating, Role, TurnState
from memory_graph.queue.reports import latest_extractions
from memory_graph.traces.injections import read_manifests
from memory_graph.traces.sources import read_claims, read_extracted, read_learnings
from memory_graph.traces.uses import read_uses


@strawberry.type(description="A tool that the model asked to have run.")
class ToolCall:
    id: str = described("The model's id for the call. Its result names it as `toolCallId`.")
    name: str = described("The tool.")
    arguments: str = described("The arguments, as the JSON text that the model wrote.")


@strawberry.type(description="Something that a user, the assistant or a tool said.")
class Message(Node):
    external_id: str | None = described("The id that it was imported under.")
    role: Role = described("Who said it.")
    name: str | None = described("The speaker's or the tool's name.")
    text: str = described("What was said.")
    at: datetime = described("When it was said.")
    erasure: object = erasure_field()
    expired_at: datetime | None = described(
        "When retention removed its words, but for any that a memory quotes."
    )
    may_repeat_erased: bool = described("Whether an erasure listed it, so that no model is sent it again.")
    tool_calls: list[ToolCall] = described("The tools that an ASSISTANT message calls.")
    tool_call_id: str | None = described("The call that a TOOL message answers.")
    quarantined: bool = described("Whether it, and the reply to it, are held back from recall.")
    turn = node_field(TurnType, "turn_id", "The turn that it is part of.")
    uses: object = uses_field()


@strawberry.type(description="A memory, as one of its source turns said it.")
class Learning:
    memory: Memory = described("As it is now.")
    revision: Revision = described("The text that the turn's words back.")
    outcome: LearningOutcome = described("Whether it was new, and whether prompts may have it.")


@strawberry.type(description="A user's message, any tool steps, and the reply.")
class Turn(Node):
    index: int = described("Its place in its session, from 1.")
    at: datetime = described("When it began.")
    state: TurnState = described("What it is waiting for, if anything.")
    channel: Channel = described("The way by which it came in.")
    error: str | None = described("Why its last call to the model failed, while it is FAILED.")
    replaced_at: datetime | None = described(
        "When a regeneration, an edit or another branch replaced it. It then reaches no prompt, and teaches nothing."
    )
    rating: Rating | None = described("What `turnRate` last said of its reply. It never reaches any model.")
    rating_comment: str | None = described("The comment that came with that rating.")
    rated_at: datetime | None = described("When it was given that rating.")
    uses_method: str | None = described("How its reply was searched for `uses`. Null if it has not been.")
    prompt_expired_at: datetime | None = described(
        "When retention removed its manifests, injections and uses."
    )
    why_not: object = why_not_field()
    diff: object = diff_field()
    usage: object = turn_usage_field()
    session = node_field(SessionType, "session_id", "The session that it is part of.")

    @strawberry.field(graphql_type=list[Message], description="Its messages, in order.")
    @staticmethod
    async def messages(turn: Parent[records.Turn], info: Info) -> list[records.Message]:
        return await info.context.loaders.messages(turn)

    @strawberry.field(
        graphql_type=Message | None, description="Null if an imported session opens with the agent."
    )
    @staticmethod
    async def user_message(turn: Parent[records.Turn], info: Info) -> records.Message | None:
        return next((m for m in await info.context.loaders.messages(turn) if m.role == Role.USER), None)

    @strawberry.field(
        graphql_type=Message | None, description="The assistant's final answer, once there is one."
    )
    @staticmethod
    async def reply(turn: Parent[records.Turn], info: Info) -> records.Message | None:
        return reply_of(await info.context.loaders.messages(turn))

    @strawberry.field(
        graphql_type=ManifestType | None,
        description="The latest call's. Null for an imported turn, and once it has expired.",
    )
    @staticmethod
    async def manifest(turn: Parent[records.Turn], info: Info) -> Manifest | None:
        return await info.context.loaders.manifest(turn)

    manifests = loaded_field(
        list[ManifestType], read_manifests, "One for each call: retries and tool loops add more."
    )
    extracted = loaded_field(list[MemoryType], read_extracted, "The memories that it is a source of.")
    learnings = loaded_field(list[Learning], read_learnings, "The same, each with what came of saying it.")
    claims = loaded_field(list[ClaimType], read_claims, "All that was claimed from its words, kept or not.")
    uses = loaded_field(
        list[Use],
        read_uses,
        "An estimate of what its reply used, in the order of its words. "
        "Filled in the background, by a job that `Agent.pendingJobCount` counts.",
    )
    notes = loaded_field(list[NoteType], read_notes, "Builders' notes on its reply, oldest first.")
    extraction = loaded_field(
        JobType | None, latest_extractions, "Its latest extraction job, if it has had one."
    )


@strawberry.type(
    description="A piece of a streamed reply. The last event has no `delta`, and has the turn or the errors."
)
class ChatEvent(Payload):
    delta: str | None = described("The next piece of the reply's text.")
    turn: object = subject(Turn | None, "Only in the last event.")
