from typing import Annotated, Any

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from graph_api.schema.common import described
from memory_graph.model.conversations import Agent
from memory_graph.owners.agents import checked_retention
from memory_graph.retention.due import Preview, preview_retention

_TEST_SESSIONS = "A Test session is removed so many days after its last turn."
_PROMPTS = "Likewise a session's manifests, injections and uses."
_TRANSCRIPTS = "Likewise its prompts, messages, summary and usage. The words that a memory quotes stay."
_USERS = "A user is erased after so many days with no turn, and no memory added or changed."


@strawberry.type(description="How many days an agent keeps each kind of thing. Null keeps it for ever.")
class Retention:
    test_session_days: int | None = described(_TEST_SESSIONS)
    prompt_days: int | None = described(_PROMPTS)
    transcript_days: int | None = described(_TRANSCRIPTS)
    inactive_user_days: int | None = described(_USERS)


@strawberry.input(description="A whole retention policy, in days. What is left out is kept for ever.")
class RetentionInput:
    test_session_days: int | None = described(_TEST_SESSIONS, default=None)
    prompt_days: int | None = described(_PROMPTS, default=None)
    transcript_days: int | None = described(_TRANSCRIPTS, default=None)
    inactive_user_days: int | None = described(_USERS, default=None)


@strawberry.type(description="What a retention policy would remove if it ran now.")
class RetentionPreview:
    inactive_user_count: int = described(
        "Users who would be erased. The other counts leave out what is theirs."
    )
    test_session_count: int = described("Test sessions.")
    transcript_count: int = described("Other sessions that would lose their transcript.")
    turn_count: int = described("The turns of both.")
    prompt_count: int = described("Manifests, of those sessions and of any that keep their transcript.")


def retention_field() -> Any:
    def retention(agent: Parent[Agent]) -> Agent:
        return agent

    return strawberry.field(retention, graphql_type=Retention, description="What it removes with age.")


def retention_preview_field() -> Any:
    async def preview(
        agent: Parent[Agent],
        info: Info,
        retention: Annotated[RetentionInput | None, strawberry.argument("By default, its own.")] = UNSET,
    ) -> Preview:
        policy = checked_retention(vars(retention)) if retention else agent
        return await preview_retention(info.context.services, agent.id, policy)

    description = "What retention would remove now. It changes nothing."
    return strawberry.field(preview, graphql_type=RetentionPreview, description=description)
