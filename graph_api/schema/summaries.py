import strawberry
from strawberry import Parent

from graph_api.schema.common import described
from graph_api.schema.fields import node_field
from graph_api.schema.links import SessionType
from graph_api.schema.tiers import Derived
from memory_graph.model import derived as records
from memory_graph.model import summary_content
from memory_graph.model.vocabulary import Priority

Summary = Parent[records.SessionSummary]


@strawberry.type(description="Something that a session left unfinished.")
class OpenThread:
    description: str = described("What it is.")
    next_action: str | None = described("What should happen next.")
    blocked_by: str | None = described("What it is waiting for.")
    priority: Priority = described("How pressing it is.")


@strawberry.type(description="What a session showed of its user. The rules fill in only the stated goals.")
class UserProfile:
    domain_literacy: str | None = described("How well they know the subject.")
    interaction_style: str | None = described("How they like to talk.")
    inferred_project: str | None = described("What they seem to be working towards.")
    stated_goals: list[str] = described("What they said they want.")
    notable_insights: list[str] = described("Anything else worth knowing.")


@strawberry.type(description="A turn that mattered.")
class KeyEvent:
    summary: str = described("What happened.")
    outcome: str | None = described("What came of it.")

    @strawberry.field(description="The turn's index.")
    @staticmethod
    def turn_index(event: Parent[summary_content.KeyEvent]) -> int:
        return event.turn


@strawberry.type(description="A session's turns, from the first up to `lastTurnIndex`, in structured form.")
class SessionSummary(Derived):
    last_turn_index: int = described("The last turn that it covers.")

    @strawberry.field(description="The summary in prose, which later sessions' prompts get.")
    @staticmethod
    def prose(summary: Summary) -> str:
        return summary.text

    @strawberry.field(graphql_type=list[OpenThread], description="What was left unfinished.")
    @staticmethod
    def open_threads(summary: Summary) -> list[summary_content.OpenThread]:
        return summary.content.open_threads

    @strawberry.field(graphql_type=UserProfile, description="What the session showed of its user.")
    @staticmethod
    def user_profile(summary: Summary) -> summary_content.UserProfile:
        return summary.content.user_profile

    @strawberry.field(description="What was established.")
    @staticmethod
    def facts(summary: Summary) -> list[str]:
        return summary.content.facts

    @strawberry.field(graphql_type=list[KeyEvent], description="The turns that mattered.")
    @staticmethod
    def key_events(summary: Summary) -> list[summary_content.KeyEvent]:
        return summary.content.key_events

    session = node_field(SessionType, "session_id", "The session that it was written from.")
