from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from graph_api.schema.activity import count_field
from graph_api.schema.common import Node, described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.doubts import doubts_field
from graph_api.schema.erasure import Erasure, erasure_field, unfinished_erasure_field
from graph_api.schema.events import Webhook, events_field
from graph_api.schema.fields import loaded_field, page_field
from graph_api.schema.jobs import Job, JobTotals, ReextractionEstimate
from graph_api.schema.links import DigestType, NoteType, ReviewType, UserType
from graph_api.schema.manifests import KnowledgeDelivery
from graph_api.schema.memories import facts_field
from graph_api.schema.memory_health import MemoryHealth
from graph_api.schema.retention import RetentionInput, retention_field, retention_preview_field
from graph_api.schema.search import search_field
from graph_api.schema.usage import costliest_users_field, usage_report_field
from memory_graph.conversations.notes import MATCHING_NOTES, NOTES
from memory_graph.events.webhooks import read_webhooks
from memory_graph.extraction.reprocessing import ReextractionCost, estimate_reextraction
from memory_graph.memories.review import REVIEWS
from memory_graph.model import conversations as records
from memory_graph.model.base import Record
from memory_graph.model.checks import checked_label
from memory_graph.model.derived import Digest
from memory_graph.model.jobs import Job as JobRecord
from memory_graph.model.memories import Note
from memory_graph.model.vocabulary import JobState, PersonalKind, ReviewState
from memory_graph.owners.users import MATCHING_USERS, USERS, find_users
from memory_graph.prompts.knowledge import current_digest
from memory_graph.queue import reports
from memory_graph.store.paging import Page, Window
from memory_graph.store.patterns import word_patterns
from memory_graph.tiers.digest import current_deliveries
from memory_graph.traces.erasures import ERASURES
from memory_graph.traces.injections import KnowledgeDelivery as KnowledgeDeliveryRecord


@strawberry.type(description="An AI agent, with its own knowledge and its end users.")
class Agent(Node):
    name: str = described("What builders call it.")
    instructions: str = described("The start of every prompt.")
    type_label: str | None = described('What kind of agent it is, such as "sales". New memories carry it.')
    model: str | None = described("Its own LiteLLM model. Null means RASTRO_MODEL.")
    memory_guidance: str = described(
        "What is worth remembering, for the extraction model. The rules ignore it."
    )
    never_remember: list[PersonalKind] = described("Kept out of its users' facts, excerpts and summaries.")
    never_remember_patterns: list[str] = described("Likewise: RE2 regular expressions, matched in any case.")
    trusted_tools: list[str] = described("The names of the tools whose results are evidence for facts.")
    finds_uses: bool = described("Whether each reply is searched for the memories that it used.")
    revision: int = described("From 1. Each `agentUpdate` raises it.")
    users_manage_memory: bool = described("Whether its END_USER tokens may manage their own facts.")
    created_at: datetime = described("When it was created.")
    erasure: object = erasure_field()
    unfinished_erasure: object = unfinished_erasure_field()
    usage: object = usage_report_field()
    costliest_users: object = costliest_users_field()
    search: object = search_field()
    doubts: object = doubts_field()
    events: object = events_field()
    retention: object = retention_field()
    retention_preview: object = retention_preview_field()
    webhooks = loaded_field(list[Webhook], read_webhooks, "The addresses that are sent its events.")
    knowledge: object = facts_field("The agent's own durable facts, oldest first.")

    @strawberry.field(graphql_type=UserType | None, description="A user, by the caller's own id.")
    @staticmethod
    async def user(agent: Parent[records.Agent], info: Info, external_id: str) -> records.User | None:
        return await info.context.loaders.load(find_users, (agent.id, external_id))

    @paged(Connection[UserType], "Its users, oldest first.")
    @staticmethod
    async def users(
        agent: Parent[records.Agent],
        info: Info,
        window: Window,
        search: Annotated[
            str | None,
            strawberry.argument(
                "Its `id`, or parts of its name, email or own id, in any order, case and accents."
            ),
        ] = UNSET,
    ) -> Page[records.User]:
        if search and search.strip():
            wanted = {"patterns": word_patterns(search), "user_id": checked_label(search.strip(), "search")}
            return await info.context.loaders.page(MATCHING_USERS, agent.id, window, **wanted)
        return await info.context.loaders.page(USERS, agent.id, window)

    turn_count: int = count_field("turn_count", "How many turns it has had, deleted sessions aside.")

    @strawberry.field(description="The model that `chat` calls. Null until `model` or RASTRO_MODEL is set.")
    @staticmethod
    def chat_model(agent: Parent[records.Agent], info: Info) -> str | None:
        return info.context.services.chat_model(agent)

    @strawberry.field(
        graphql_type=list[KnowledgeDelivery],
        description="How each fact in force is sent now. An older one that matches a message goes whole too.",
    )
    @staticmethod
    async def deliveries(agent: Parent[records.Agent], info: Info) -> list[KnowledgeDeliveryRecord]:
        return await current_deliveries(info.context.services, agent.id)

    @strawberry.field(
        graphql_type=DigestType | None, description="Its older knowledge, once all no longer fits."
    )
    @staticmethod
    async def digest(agent: Parent[records.Agent], info: Info) -> Digest | None:
        return current_digest(await info.context.services.working_sets.current(agent.id))

    @paged(Connection[ReviewType], "Held texts and claims, and flagged facts, for a builder to decide on.")
    @staticmethod
    async def reviews(
        agent: Parent[records.Agent], info: Info, window: Window, state: ReviewState = ReviewState.OPEN
    ) -> Page[Record]:
        return await info.context.loaders.page(REVIEWS, agent.id, window, states=(state,))

    @paged(Connection[NoteType], "Builders' notes on its replies. GET /agents/{id}/notes.jsonl exports them.")
    @staticmethod
    async def notes(
        agent: Parent[records.Agent],
        info: Info,
        window: Window,
        search: Annotated[
            str | None,
            strawberry.argument("Parts of the text or better reply, in any order, case and accents."),
        ] = UNSET,
    ) -> Page[Note]:
        if search and search.strip():
            return await info.context.loaders.page(
                MATCHING_NOTES, agent.id, window, patterns=word_patterns(search)
            )
        return await info.context.loaders.page(NOTES, agent.id, window)

    @strawberry.field(graphql_type=MemoryHealth, description="How its memory is doing.")
    @staticmethod
    def memory_health(agent: Parent[records.Agent]) -> records.Agent:
        return agent

    erasures = page_field(Connection[Erasure], ERASURES, "What has been erased from it, oldest first.")

    @paged(Connection[Job], "Its background jobs, oldest first. With no state given, every state is listed.")
    @staticmethod
    async def jobs(
        agent: Parent[records.Agent], info: Info, window: Window, state: list[JobState] | None = UNSET
    ) -> Page[JobRecord]:
        states = tuple(sorted(set(state or JobState)))
        return await info.context.loaders.page(reports.JOBS, agent.id, window, states=states)

    job_totals = loaded_field(JobTotals, reports.total_jobs, "What its jobs have come to.")

    @strawberry.field(graphql_type=ReextractionEstimate, description="What `agentReextract` would take.")
    @staticmethod
    async def reextraction_estimate(agent: Parent[records.Agent], info: Info) -> ReextractionCost:
        return await estimate_reextraction(info.context.services, agent)

    @strawberry.field(
        description="Background jobs of this agent that are queued, running or waiting to retry."
    )
    @staticmethod
    async def pending_job_count(agent: Parent[records.Agent], info: Info) -> int:
        return (await info.context.loaders.load(reports.count_jobs, agent.id)).pending

    @strawberry.field(description="Background jobs of this agent that have given up.")
    @staticmethod
    async def failed_job_count(agent: Parent[records.Agent], info: Info) -> int:
        return (await info.context.loaders.load(reports.count_jobs, agent.id)).failed


@strawberry.input(description="Changes to an agent. A field that is left out stays; null clears one.")
class AgentUpdateInput:
    name: str | None = described("What builders call it.", default=UNSET)
    instructions: str | None = described("The start of every later prompt.", default=UNSET)
    type_label: str | None = described('What kind of agent it is, such as "sales".', default=UNSET)
    model: str | None = described("Its own LiteLLM model, in place of RASTRO_MODEL.", default=UNSET)
    memory_guidance: str | None = described("What is worth remembering, in your own words.", default=UNSET)
    never_remember: list[PersonalKind] | None = described("Details never to keep about users.", default=UNSET)
    never_remember_patterns: list[str] | None = described("The same, as RE2 expressions.", default=UNSET)
    trusted_tools: list[str] | None = described("Tools whose results are evidence, by name.", default=UNSET)
    finds_uses: bool | None = described("Whether to search replies for uses. On by default.", default=UNSET)
    retention: RetentionInput | None = described(
        "Replaces its policy, which first runs a day later. What expires cannot be brought back.",
        default=UNSET,
    )
    users_manage_memory: bool | None = described(
        "Lets an END_USER token list, correct, forget and export its own memories. Off by default.",
        default=UNSET,
    )


@strawberry.input(description="A new agent.")
class AgentCreateInput(AgentUpdateInput):
    name: str = described("What builders call it.")
    instructions: str = described("The start of every prompt.", default="")
