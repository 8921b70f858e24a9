from datetime import datetime

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.connections import Connection
from graph_api.schema.erasure import erasure_field
from graph_api.schema.fields import node_field, page_field
from graph_api.schema.links import AgentType, SummaryType, TurnType, UserType
from graph_api.schema.snapshots import Snapshot
from graph_api.schema.turn_lists import turns_field
from graph_api.schema.uses import uses_field
from memory_graph.conversations.references import REFERENCES
from memory_graph.model import conversations as records
from memory_graph.model.vocabulary import Channel, SessionMode
from memory_graph.store.paging import Window
from memory_graph.traces.transcripts import TURNS
from memory_graph.traces.verify import Verification as VerificationRecord
from memory_graph.traces.verify import verify_session


@strawberry.type(description="Whether a session's messages, prompts and injections are as they were sealed.")
class Verification:
    intact: bool = described("True if nothing was altered or removed.")
    first_broken_turn_index: int | None = described("The first turn that was, if it can be told.")
    detail: str = described("What was found.")


@strawberry.type(
    description="Something that a reply found. Only its identity is kept, for the rest of its session."
)
class Reference(Node):
    name: str = described("What people call it.")
    kind: str = described("Such as document, folder, spreadsheet or post.")
    locator: str = described("Its real address or id.")
    reported_at: datetime = described("When it was last reported.")
    uses: object = uses_field()


@strawberry.type(description="One conversation.")
class Session(Node):
    number: int = described(
        "Its place among its user's sessions, from 1. With no user, among the agent's own."
    )
    mode: SessionMode = described("What it may write to memory.")
    external_id: str | None = described("The caller's own id for it.")
    imported: bool = described("Whether it came from `transcriptImport`, a file or another installation.")
    resealed_at: datetime | None = described(
        "When it came from another installation's export. Its seals vouch for it only since then."
    )
    channel: Channel = described("The way by which it was started.")
    started_at: datetime = described("When it began.")
    ended_at: datetime | None = described("Null while it runs.")
    erasure: object = erasure_field()
    deleted_at: datetime | None = described(
        "A deleted session is hidden from lists, but traces still reach it."
    )

    prompts_expired_at: datetime | None = described(
        "When retention removed its manifests, injections and uses."
    )
    transcript_expired_at: datetime | None = described(
        "When retention removed its turns. One that a memory quotes stays, with no other words."
    )
    post_processed_at: datetime | None = described(
        "When its summary and snapshot were finished. Null until then."
    )
    turn_count: int = described("How many turns it has had, those that have expired included.")
    turns: object = turns_field("Its turns, in order.")
    summary = node_field(SummaryType | None, "summary_id", "Its compaction while it runs; then its summary.")

    @strawberry.field(
        graphql_type=Snapshot | None, description="Memory after it. Only an ended LIVE session has one."
    )
    @staticmethod
    def snapshot(session: Parent[records.Session]) -> records.Session | None:
        return session if session.ended_at and session.mode == SessionMode.LIVE else None

    agent = node_field(AgentType, "agent_id", "The agent that it is with.")
    user = node_field(UserType | None, "user_id", "A TRAINING or TEST session may have none.")

    @strawberry.field(graphql_type=TurnType | None, description="One of its turns, by its index.")
    @staticmethod
    async def turn(session: Parent[records.Session], info: Info, index: int) -> records.Turn | None:
        page = await info.context.loaders.page(TURNS, session.id, Window(1, after=TURNS.cursor([index - 1])))
        return next((turn for turn in page.nodes if turn.index == index), None)

    references = page_field(Connection[Reference], REFERENCES, "What its replies have found.")

    @strawberry.field(graphql_type=Verification, description="Checks it against its sealed chain.")
    @staticmethod
    async def verify(session: Parent[records.Session], info: Info) -> VerificationRecord:
        services = info.context.services
        return await verify_session(services.database, services.trace_key, session.id)


@strawberry.input(description="An unknown userExternalId creates the user. TRAINING and TEST need none.")
class SessionStartInput:
    agent_id: strawberry.ID = described("The agent to talk to.")
    user_external_id: str | None = described("Your own id for the user.", default=strawberry.UNSET)
    mode: SessionMode = described("What it may write to memory.", default=SessionMode.LIVE)
    external_id: str | None = described(
        "Your own id for it. Starting it again returns the same session.", default=strawberry.UNSET
    )
