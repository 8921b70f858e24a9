from collections.abc import Awaitable, Sequence
from datetime import datetime

import strawberry
from strawberry import UNSET, Parent
from strawberry.scalars import JSON

from graph_api.context import Info
from graph_api.schema.common import Node, described, given
from graph_api.schema.links import MessageType
from memory_graph.model import recall_filter as records
from memory_graph.model.conversations import Message
from memory_graph.prompts.candidates import Recalled
from memory_graph.store.paging import LARGEST_PAGE, Window
from memory_graph.traces import injections
from memory_graph.traces.sources import SOURCES


@strawberry.type(description="One reason for a score. An item's signals add up to its score.")
class Signal:
    name: str = described("What was measured.")
    value: float = described("What it added, weight included.")


@strawberry.type(description="A fact, a commitment or an excerpt of a message, recalled for a text.")
class RecallHit:
    text: str = described("The memory's text, or the excerpt.")
    score: float = described("Higher is better. Scores compare only within one recall.")
    metadata: JSON | None = described("The latest of its metadata that matches the filter.")
    item: Node = described("The memory, or the message that the excerpt is from.")

    @strawberry.field(graphql_type=list[Signal], description="What the score is made of.")
    @staticmethod
    def signals(hit: Parent[Recalled]) -> list[injections.Signal]:
        return [injections.Signal(name, value) for name, value in hit.signals.items()]

    @strawberry.field(graphql_type=list[MessageType], description="The messages that it comes from.")
    @staticmethod
    def messages(hit: Parent[Recalled], info: Info) -> Sequence[Message] | Awaitable[list[Message]]:
        return _read_sources(hit.item.id, info) if hit.messages is None else hit.messages


async def _read_sources(memory_id: str, info: Info) -> list[Message]:
    sources = await info.context.loaders.page(SOURCES, memory_id, Window(LARGEST_PAGE))
    return list({each.message.id: each.message for each in sources.nodes}.values())


@strawberry.input(
    description="Narrows a recall before it is ranked. Every part given must match. With metadata, tags or a date, "
    "no score is too low: the page fills with what matches."
)
class RecallFilter:
    metadata: JSON | None = described(
        "Its metadata has each of these names, with an equal value.", default=UNSET
    )
    tags: list[str] | None = described("It has all of these. An excerpt has none.", default=UNSET)
    since: datetime | None = described("It was said at some time from then on.", default=UNSET)
    until: datetime | None = described(
        "And up to then. With no offset, both are in the user's zone.", default=UNSET
    )
    excerpts: bool = described("Whether excerpts of messages are wanted, beside memories.", default=True)


def checked_filter(wanted: RecallFilter | None) -> records.RecallFilter:
    return records.RecallFilter.checked(**(given(wanted) if wanted else {}))
