from datetime import datetime
from typing import Annotated, Any

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described, given
from graph_api.schema.connections import PageInfo
from memory_graph.model.conversations import Agent
from memory_graph.model.vocabulary import Rating, Role, SearchKind
from memory_graph.search import filters, finding
from memory_graph.store.paging import LARGEST_PAGE, Window

_USUAL_PAGE = 20


@strawberry.input(description="Every part given must match. Only messages match the last three.")
class SearchFilter:
    kind: SearchKind | None = described("Unset: both.", default=UNSET)
    since: datetime | None = described(
        "Said or learned then or later. With no offset, in UTC.", default=UNSET
    )
    until: datetime | None = described("Said or learned before then.", default=UNSET)
    role: Role | None = described("Who said it.", default=UNSET)
    rating: Rating | None = described("How its turn was rated.", default=UNSET)
    used_memory_id: strawberry.ID | None = described(
        "What its turn's reply drew on or went against, by estimate.", default=UNSET
    )


@strawberry.type(description="A piece of a snippet.")
class SnippetPart:
    text: str = described("The text, with `…` where the snippet is cut.")
    matches: bool = described("Whether these are words of the query.")


@strawberry.type(description="A message or a memory that a search found.")
class SearchHit:
    item: Node = described("A Message, Fact, Commitment or Trajectory.")
    at: datetime = described("When it was said or learned.")
    start: int = described("Where in its text the query's words stand closest together, in code points.")
    end: int = described("Where that stretch ends. Both are 0 for a blank query.")
    snippet: list[SnippetPart] = described("That stretch, with some text around it.")


@strawberry.type(
    description="One page of a search. It has no total, as counting would cost more as the agent grows."
)
class SearchHitConnection:
    nodes: list[SearchHit] = described("The page's hits.")
    approximate: bool = described(
        "Nothing had every word, so these are the closest, best first, on one page."
    )
    indexing: bool = described(
        "Some texts are still to be indexed, as after a large import, and may be missing."
    )

    @strawberry.field(graphql_type=PageInfo, description="Where the page lies.")
    @staticmethod
    def page_info(results: Parent[finding.Results]) -> object:
        return results


def search_field() -> Any:
    async def search(
        agent: Parent[Agent],
        info: Info,
        query: Annotated[str, strawberry.argument("Plain text, in any language. Blank matches all.")] = "",
        filter: SearchFilter | None = UNSET,
        first: Annotated[
            int, strawberry.argument(f"How many to take, {LARGEST_PAGE} at most.")
        ] = _USUAL_PAGE,
        after: Annotated[str | None, strawberry.argument("Start after this cursor.")] = None,
    ) -> finding.Results:
        only = filters.SearchFilter(**given(filter) if filter else {})
        return await finding.search(info.context.services, agent, query, only, Window(first, after))

    description = (
        "Its messages and memories, across its users, that have every word of the query. Newest first."
    )
    return strawberry.field(search, graphql_type=SearchHitConnection, description=description)
