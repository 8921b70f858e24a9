from datetime import date
from typing import Annotated, Any

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from graph_api.schema.common import described, given
from graph_api.schema.connections import Connection, paged
from graph_api.schema.links import UserType
from memory_graph.conversations.callers_usage import ReportedUsage
from memory_graph.investigation.health import first_day
from memory_graph.investigation.usage import COSTLIEST_USERS, Report, read_usage
from memory_graph.model.base import Record
from memory_graph.model.conversations import User
from memory_graph.store.paging import Page, Window

Days = Annotated[int, strawberry.argument("How many days, in UTC, the last of which is today. 366 at most.")]


@strawberry.type(
    description="Calls to language models, added up. Tokens are whole, and may pass an Int's limit."
)
class UsageTotals:
    call_count: int = described("How many calls there were.")
    prompt_tokens: float = described("Their input.")
    reply_tokens: float = described("Their output, reasoning included.")
    cached_tokens: float = described("The part of the input that a provider read from its cache.")
    cost_usd: float | None = described(
        "An estimate from LiteLLM's list prices. Null if any price is unknown."
    )
    priced_cost_usd: float = described("The same for only the calls whose price is known.")
    unpriced_call_count: int = described("Calls whose model was not named, or has no listed price.")
    estimated_call_count: int = described("Calls whose tokens Rastro estimated, since nobody reported them.")


@strawberry.type(description="Tokens and estimated cost, with chat apart from background work.")
class UsageSplit:
    chat: UsageTotals = described("The calls that answered users, Rastro's and callers' own.")
    background: UsageTotals = described("Extraction, summaries and the other jobs.")
    total: UsageTotals = described("Both.")


@strawberry.type(description="One day's usage.")
class UsageOfDay(UsageSplit):
    day: date = described("In UTC.")


@strawberry.type(description="One model's usage.")
class UsageOfModel(UsageSplit):
    model: str | None = described("Null for the calls whose caller named none.")


@strawberry.type(description="The usage of the last days.")
class UsageReport(UsageSplit):
    by_day: list[UsageOfDay] = described("The days that had any, oldest first.")
    by_model: list[UsageOfModel] = described("The costliest first.")


@strawberry.input(description="What your call to the model used. A count that you leave out is estimated.")
class UsageInput:
    model: str | None = described("As LiteLLM names it. Without it, the price is unknown.", default=UNSET)
    prompt_tokens: int | None = described("The input, cached tokens included.", default=UNSET)
    reply_tokens: int | None = described("The output, reasoning included.", default=UNSET)
    cached_tokens: int | None = described("The part of the input that was read from a cache.", default=UNSET)


def reported(usage: UsageInput | None) -> ReportedUsage | None:
    return ReportedUsage(**given(usage)) if usage else None


def turn_usage_field() -> Any:
    async def usage(turn: Parent[Record], info: Info) -> Report:
        return await info.context.loaders.load(read_usage, (turn.id, None))

    return strawberry.field(usage, graphql_type=UsageSplit, description="Its calls, and its extraction's.")


def usage_report_field() -> Any:
    async def usage(owner: Parent[Record], info: Info, days: Days = 30) -> Report:
        since = first_day(info.context.services.now(), days)
        return await info.context.loaders.load(read_usage, (owner.id, since))

    return strawberry.field(
        usage, graphql_type=UsageReport, description="Tokens and estimated cost, in every mode."
    )


def costliest_users_field() -> Any:
    async def users(agent: Parent[Record], info: Info, window: Window, days: Days = 30) -> Page[User]:
        since = first_day(info.context.services.now(), days)
        return await info.context.loaders.page(COSTLIEST_USERS, agent.id, window, since=since)

    description = "Its users who have had any `usage`, erased ones too: by known cost, then by tokens."
    return paged(Connection[UserType], description)(users)
