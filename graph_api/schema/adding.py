"""What `memoryAdd` and `memorySearch` take and answer."""

from datetime import datetime

import strawberry
from strawberry import UNSET, Parent
from strawberry.scalars import JSON

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.links import CommitmentType, FactType, SessionType, TurnType
from graph_api.schema.payloads import Outcome, Payload
from graph_api.schema.recall import RecallFilter
from memory_graph.conversations.adding import Added
from memory_graph.conversations.searching import Searched, SearchResult
from memory_graph.model.base import Record
from memory_graph.model.conversations import Session, Turn
from memory_graph.model.memories import Memory
from memory_graph.model.metadata import LONGEST_METADATA
from memory_graph.model.vocabulary import Layer, MemoryKind, Role

_USER = "Your own id for the user. An unknown one creates the user."


@strawberry.input(description="A message to learn from.")
class MemoryMessageInput:
    role: Role = described("Who said it.")
    text: str = described("What was said.")
    name: str | None = described("The speaker's or the tool's name.", default=UNSET)
    at: datetime | None = described(
        "Unset: now. With no offset, it is in the user's time zone.", default=UNSET
    )


@strawberry.input(description="Messages to learn from.")
class MemoryAddInput:
    agent_id: strawberry.ID = described("The agent.")
    user_external_id: str = described(_USER)
    messages: list[MemoryMessageInput] = described("In the order they were said.")
    metadata: JSON | None = described(
        f"An object of up to {LONGEST_METADATA:,} characters, for what is learned from them. No model is sent it.",
        default=UNSET,
    )
    wait: bool = described("Answer only when extraction has ended, with what it learned.", default=False)
    idempotency_key: str | None = described(
        "Sending it again for this user stores nothing more.", default=UNSET
    )


def _learned(outcome: Outcome, kind: MemoryKind) -> list[Memory]:
    learned = outcome.subject.learned if isinstance(outcome.subject, Added) else ()
    return [each for each in learned if each.kind == kind]


@strawberry.type(
    description="The result of adding messages. After MODEL_FAILED or TIMED_OUT they are still stored."
)
class MemoryAddPayload(Payload):
    @strawberry.field(
        graphql_type=list[FactType], description="With `wait`, those in force that they gave or repeated."
    )
    @staticmethod
    def facts(outcome: Parent[Outcome]) -> list[Memory]:
        return _learned(outcome, MemoryKind.FACT)

    @strawberry.field(graphql_type=list[CommitmentType], description="Likewise.")
    @staticmethod
    def commitments(outcome: Parent[Outcome]) -> list[Memory]:
        return _learned(outcome, MemoryKind.COMMITMENT)

    @strawberry.field(
        graphql_type=SessionType | None, description="Where they are. Null if nothing was stored."
    )
    @staticmethod
    def session(outcome: Parent[Outcome]) -> Session | None:
        return outcome.subject.session if isinstance(outcome.subject, Added) else None


@strawberry.input(description="A search of one user's memory.")
class MemorySearchInput:
    agent_id: strawberry.ID = described("The agent.")
    user_external_id: str = described(_USER)
    query: str = described("The user's message, or what you want to know.")
    limit: int = described("The most results that are recalled for the query.", default=10)
    filter: RecallFilter | None = described("Narrows the user's memory before it is ranked.", default=UNSET)
    essential: bool = described("Also return the essential facts that pass the filter.", default=True)
    knowledge: bool = described("Also return the agent's knowledge.", default=False)
    idempotency_key: str | None = described(
        "Sending it again returns the first results, and records no second turn.", default=UNSET
    )


@strawberry.type(description="Something that a search returned, as its turn records it.")
class MemorySearchResult:
    metadata: JSON | None = described("The latest of its metadata that matches the filter.")

    @strawberry.field(description="The memory's text, or the excerpt.")
    @staticmethod
    def text(found: Parent[SearchResult]) -> str:
        return found.injection.text

    @strawberry.field(description="What a prompt has before the text, such as its date and speaker.")
    @staticmethod
    def label(found: Parent[SearchResult]) -> str:
        return found.injection.label

    @strawberry.field(description="RECALLED, BLOCK_0 for an essential fact, or AGENT_KNOWLEDGE.")
    @staticmethod
    def layer(found: Parent[SearchResult]) -> Layer:
        return found.injection.layer

    @strawberry.field(description="Higher is better. Null for what is returned whatever the query.")
    @staticmethod
    def score(found: Parent[SearchResult]) -> float | None:
        return found.injection.score

    @strawberry.field(graphql_type=Node, description="The memory, or the message that the excerpt is from.")
    @staticmethod
    async def item(found: Parent[SearchResult], info: Info) -> Record:
        return await info.context.loaders.get(Record, found.injection.item_id)


@strawberry.type(description="The result of a recorded search.")
class MemorySearchPayload(Payload):
    @strawberry.field(
        graphql_type=list[MemorySearchResult],
        description="Agent knowledge, then essential facts, then what was recalled, best first.",
    )
    @staticmethod
    def results(outcome: Parent[Outcome]) -> list[SearchResult]:
        return outcome.subject.results if isinstance(outcome.subject, Searched) else []

    @strawberry.field(graphql_type=TurnType | None, description="The turn that records it. Null if refused.")
    @staticmethod
    def turn(outcome: Parent[Outcome]) -> Turn | None:
        return outcome.subject.turn if isinstance(outcome.subject, Searched) else None
