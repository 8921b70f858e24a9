"""Recall outside a turn."""

import asyncio

from memory_graph.checks import checked_text, invalid
from memory_graph.conversations.records import Agent, User
from memory_graph.conversations.speech import embed_passages
from memory_graph.errors import ErrorCode, Refusal
from memory_graph.recall.embedding import Vectors
from memory_graph.recall.passages import Span
from memory_graph.recall.ranking import rank
from memory_graph.recall.search import Recalled, candidates, query_for
from memory_graph.services import Services
from memory_graph.store.paging import LARGEST_PAGE


class QueryVectors:
    """Embeds a request's query. Begun early, that overlaps with the reads which find the user."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._latest: tuple[str, asyncio.Future[list[tuple[list[Span], Vectors]]]] | None = None

    def begin(self, text: str) -> None:
        if text.strip() and len(text) <= self._services.settings.max_message_chars:
            self._latest = text, asyncio.ensure_future(embed_passages(self._services, [text]))
            # If nobody comes to ask, a failure is of no interest.
            self._latest[1].add_done_callback(lambda done: done.cancelled() or done.exception())

    async def of(self, text: str) -> Vectors:
        begun = self._latest[1] if self._latest and self._latest[0] == text else None
        [(_, vectors)] = await (begun or embed_passages(self._services, [text]))
        return vectors


async def recall(
    services: Services, user: User, text: str, limit: int, token_budget: int | None, embedded: QueryVectors
) -> list[Recalled]:
    """What a turn's own ranking would recall for this text, best first. Writes nothing."""
    longest = services.settings.max_message_chars
    text = checked_text(text, "query", longest, setting="RASTRO_MAX_MESSAGE_CHARS")
    for field, value in (("limit", limit), ("tokenBudget", token_budget or 0)):
        if value < 0:
            raise invalid(field, f"`{field}` cannot be negative.")
    if limit > LARGEST_PAGE:
        raise Refusal(ErrorCode.TOO_LARGE, f"`limit` is at most {LARGEST_PAGE}.", "limit")

    vectors, [counters] = await asyncio.gather(
        embedded.of(text),
        services.database.read("recall/read_counters", user_id=user.id, agent_id=user.agent_id),
    )
    agent = Agent.model_validate(counters["policy"])
    knowledge = await services.working_sets.at_least(user.agent_id, counters["agent"])
    memory = await services.working_sets.at_least(user.id, counters["user"], user.zone)
    now = services.now()
    ranking = rank(memory.index, query_for(text, vectors, now.astimezone(user.zone)))
    hits: list[Recalled] = []
    room = float("inf") if token_budget is None else token_budget
    for found in candidates(memory, ranking, now, memory.screen(agent, knowledge, now)):
        if len(hits) == limit or found.score < ranking.cut_off:
            break
        if not found.withheld:
            room -= found.line.tokens
            if room < 0:
                break
            hits.append(found)
    return hits
