"""Recall outside a turn."""

from collections.abc import Sequence

from memory_graph.embedding.passages import Prefetched, embed_passages
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent, User
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.prompts.candidates import Recalled, candidates, query_for
from memory_graph.ranking.ranking import rank
from memory_graph.services import Services
from memory_graph.store.database import Database
from memory_graph.store.paging import LARGEST_PAGE


class CurrentUser(User):
    """A user who was just read, with all else that recalling for them needs from the database."""

    agent: Agent
    counter: int
    agent_counter: int


async def read_current_users(database: Database, ids: Sequence[str]) -> list[CurrentUser | None]:
    rows = await database.read("memories/read_current_users", ids=ids)
    found = {row["user"]["id"]: CurrentUser.model_validate(row["user"]) for row in rows}
    return [found.get(each) for each in ids]


async def recall(
    services: Services,
    user: User,
    text: str,
    limit: int,
    token_budget: int | None,
    prefetched: Prefetched | None = None,
) -> list[Recalled]:
    """What a turn's own ranking would recall for this text, best first. Writes nothing."""
    text = services.settings.message_limit.check(text, "query")
    for field, value in (("limit", limit), ("tokenBudget", token_budget or 0)):
        if value < 0:
            raise invalid(field, f"`{field}` cannot be negative.")
    if limit > LARGEST_PAGE:
        raise Refusal(ErrorCode.TOO_LARGE, f"`limit` is at most {LARGEST_PAGE}.", "limit")

    if not isinstance(user, CurrentUser):
        [current] = await read_current_users(services.database, [user.id])
        assert current
        user = current
    knowledge = await services.working_sets.at_least(user.agent_id, user.agent_counter)
    memory = await services.working_sets.at_least(user.id, user.counter, user.zone)
    [(_, vectors)] = await embed_passages(services.embed, [text], prefetched)
    now = services.now()
    query = query_for(text, vectors, now.astimezone(user.zone), services.embedder.name)
    ranking = rank(memory.index, query)
    hits: list[Recalled] = []
    room = float("inf") if token_budget is None else token_budget
    for found in candidates(memory, ranking, now, memory.screen(user.agent, knowledge, now)):
        if len(hits) == limit or found.score < ranking.cut_off:
            break
        if not found.withheld:
            room -= found.line.tokens
            if room < 0:
                break
            hits.append(found)
    return hits
