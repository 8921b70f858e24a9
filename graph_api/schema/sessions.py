from datetime import datetime

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.erasure import erasure_field
from graph_api.schema.links import AgentType, SummaryType, TurnType, UserType
from graph_api.schema.snapshots import Snapshot
from graph_api.schema.turn_lists import turns_field
from memory_graph.conversations.references import REFERENCES
from memory_graph.model import conversations as records
from memory_graph.model.derived import SessionSummary
from memory_graph.model.vocabulary import Channel, SessionMode
from memory_graph.store.paging import Page, Window
from memory_graph.traces import verify as chain
from memory_graph.traces.transcripts import TURNS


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

    post_processed_at: datetime | None = described(
        "When its summary and snapshot were finished. Null until then."
    )
    turn_count: int = described("How many turns it has.")
    turns: object = turns_field("Its turns, in order.")

    @strawberry.field(
        graphql_type=SummaryType | None, description="Its compaction while it runs; then its summary."
    )
    @staticmethod
    async def summary(session: Parent[records.Session], info: Info) -> SessionSummary | None:
        return await info.context.loaders.find(SessionSummary, session.summary_id)

    @strawberry.field(
        graphql_type=Snapshot | None, description="Memory after it. Only an ended LIVE session has one."
    )
    @staticmethod
    def snapshot(session: Parent[records.Session]) -> records.Session | None:
        return session if session.ended_at and session.mode == SessionMode.LIVE else None

    @strawberry.field(graphql_type=AgentType, description="The agent that it is with.")
    @staticmethod
    async def agent(session: Parent[records.Session], info: Info) -> records.Agent:
        return await info.context.loaders.get(records.Agent, session.agent_id)

    @strawberry.field(graphql_type=UserType | None, description="A TRAINING or TEST session may have none.")
    @staticmethod
    async def user(session: Parent[records.Session], info: Info) -> records.User | None:
        return await info.context.loaders.find(records.User, session.user_id)

    @strawberry.field(graphql_type=TurnType | None, description="One of its turns, by its index.")
    @staticmethod
    async def turn(session: Parent[records.Session], info: Info, index: int) -> records.Turn | None:
        page = await info.context.loaders.page(TURNS, session.id, Window(1, after=TURNS.cursor([index - 1])))
        return next((turn for turn in page.nodes if turn.index == index), None)

    @paged(Connection[Reference], "What its replies have found.")
    @staticmethod
    async def references(
        session: Parent[records.Session], info: Info, window: Window
    ) -> Page[records.Reference]:
        return await info.context.loaders.page(REFERENCES, session.id, window)

    @strawberry.field(graphql_type=Verification, description="Checks it against its sealed chain.")
    @staticmethod
    async def verify(session: Parent[records.Session], info: Info) -> chain.Verification:
        services = info.context.services
        return await chain.verify_session(services.database, services.trace_key, session.id)


@strawberry.input(description="An unknown userExternalId creates the user. TRAINING and TEST need none.")
class SessionStartInput:
    agent_id: strawberry.ID = described("The agent to talk to.")
    user_external_id: str | None = described("Your own id for the user.", default=strawberry.UNSET)
    mode: SessionMode = described("What it may write to memory.", default=SessionMode.LIVE)
    external_id: str | None = described(
        "Your own id for it. Starting it again returns the same session.", default=strawberry.UNSET
    )
