"""What a mutation answers: its subject, or the reasons it was refused."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import strawberry
from strawberry.extensions import FieldExtension

from graph_api.schema.common import described
from graph_api.schema.links import (
    AgentType,
    CommitmentType,
    FactType,
    JobType,
    NoteType,
    ReviewType,
    SessionType,
    TrajectoryType,
    TurnType,
    UserType,
)
from memory_graph.access.conversation_rules import message_for
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.keys import ApiKey


@strawberry.type(description="Why a mutation was refused.")
class UserError:
    code: ErrorCode = described("The kind of refusal.")
    field: str | None = described("The input at fault, if one is.")
    message: str = described("What was wrong, and what to do.")


@dataclass(frozen=True)
class Outcome:
    subject: object
    user_errors: Sequence[UserError] = ()


def subject(graphql_type: object, description: str = "Null if the mutation was refused.") -> Any:
    def resolve(outcome: strawberry.Parent[Outcome]) -> object:
        return outcome.subject

    return strawberry.field(resolve, graphql_type=graphql_type, description=description)


@strawberry.type
class Payload:
    user_errors: list[UserError] = described("Empty if the mutation succeeded.")


@strawberry.type(description="The result of a change to an agent.")
class AgentPayload(Payload):
    agent: object = subject(AgentType | None)


@strawberry.type(description="The result of a change to a user.")
class UserPayload(Payload):
    user: object = subject(UserType | None)


@strawberry.type(description="The result of a change to a session.")
class SessionPayload(Payload):
    session: object = subject(SessionType | None)


@strawberry.type(description="The result of a step of a turn.")
class TurnPayload(Payload):
    turn: object = subject(
        TurnType | None, "Null if refused. After a failed model call, the turn as it was kept."
    )


@strawberry.type(description="The result of a change to a fact.")
class FactPayload(Payload):
    fact: object = subject(FactType | None)


@strawberry.type(description="The result of a change to a commitment.")
class CommitmentPayload(Payload):
    commitment: object = subject(CommitmentType | None)


@strawberry.type(description="The result of a change to a trajectory.")
class TrajectoryPayload(Payload):
    trajectory: object = subject(TrajectoryType | None)


@strawberry.type(description="The result of a change to a note.")
class NotePayload(Payload):
    note: object = subject(NoteType | None)


@strawberry.type(description="The result of a decision on a held text.")
class ReviewPayload(Payload):
    review: object = subject(ReviewType | None)


@strawberry.type(description="The result of a change to a job.")
class JobPayload(Payload):
    job: object = subject(JobType | None)


async def outcome_of(work: Awaitable[object], key: ApiKey) -> Outcome:
    try:
        return Outcome(await work)
    except Refusal as refusal:
        error = UserError(code=refusal.code, field=refusal.field, message=message_for(key, refusal))
        return Outcome(refusal.kept, [error])


class _RefusalsAsData(FieldExtension):
    async def resolve_async(
        self, next_: Callable[..., Awaitable[Any]], source: Any, info: Any, **arguments: Any
    ) -> Outcome:
        async def work() -> object:
            if info.context.refusal:
                raise info.context.refusal
            return await next_(source, info, **arguments)

        return await outcome_of(work(), info.context.key)


def mutation(payload: type[Payload], description: str) -> Any:
    """A mutation whose resolver returns the payload's subject, or raises a `Refusal`."""
    return strawberry.field(graphql_type=payload, description=description, extensions=[_RefusalsAsData()])
