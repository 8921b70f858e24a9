from datetime import date
from typing import Any

import strawberry
from strawberry import Parent

from graph_api.context import Info
from graph_api.schema.common import described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.fields import loaded_field
from graph_api.schema.links import MemoryType
from graph_api.schema.manifests import TokenShare
from memory_graph.investigation import health
from memory_graph.model.conversations import Agent
from memory_graph.model.vocabulary import Rejection
from memory_graph.store.paging import Page, Window


@strawberry.type(description="A fact or a commitment, with the number that it is listed by.")
class CountedMemory:
    memory: MemoryType = described("The memory.")
    times: int = described("Its injections, corrections or days overdue.")


@strawberry.type(description="How often candidates were rejected for one reason.")
class RejectionCount:
    reason: Rejection = described("The reason.")
    times: int = described("How often.")


@strawberry.type(description="One day's LIVE prompts.")
class TokenDay:
    day: date = described("In UTC.")
    prompt_count: int = described("How many there were.")

    @strawberry.field(description="Their tokens added up, for every part in a fixed order.")
    @staticmethod
    def token_shares(day: Parent[health.TokenDay]) -> list[TokenShare]:
        return [TokenShare(part=part, tokens=tokens) for part, tokens in day.tokens.items()]


def _ranked(measure: str, description: str, *, reads_texts: bool = False) -> Any:
    async def ranked(agent: Parent[Agent], info: Info, window: Window) -> Page[health.Counted]:
        now = info.context.services.now().replace(microsecond=0)  # So that a request's reads share a batch.
        loaders = info.context.loaders
        inside_ids = await loaders.load(health.read_inside_ids, agent.id) if reads_texts else ()
        return await loaders.page(
            health.RANKED, agent.id, window, measure=measure, now=now, inside_ids=inside_ids
        )

    return paged(Connection[CountedMemory], description)(ranked)


@strawberry.type(description="How an agent's knowledge and its users' memories are doing.")
class MemoryHealth:
    most_injected: object = _ranked(
        "injections", "By the turns that received them as themselves, in any mode."
    )
    never_injected: object = _ranked(
        "never_injected", "Those in force that no turn has received as themselves. The next two divide them."
    )
    only_inside: object = _ranked(
        "only_inside",
        "Those of them that a derived text or an excerpt has said to some turn.",
        reads_texts=True,
    )
    never_sent: object = _ranked(
        "never_sent", "Those of them that nothing has said to any turn.", reads_texts=True
    )
    most_corrected: object = _ranked(
        "corrections", "By how often builders edited, deleted or reinstated them."
    )
    overdue_commitments: object = _ranked(
        "days_overdue", "The open ones past their date, the most overdue first."
    )
    rejected_extractions = loaded_field(
        list[RejectionCount], health.count_rejections, "Over the jobs that are still listed."
    )

    @strawberry.field(graphql_type=list[TokenDay], description="Those of the last days that had any prompt.")
    @staticmethod
    async def tokens_by_day(agent: Parent[Agent], info: Info, days: int = 30) -> list[health.TokenDay]:
        since = health.first_day(info.context.services.now(), days)
        return await info.context.loaders.load(health.read_token_days, (agent.id, since))
