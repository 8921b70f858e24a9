"""Recall outside a turn."""

from collections.abc import Sequence
from dataclasses import replace

from memory_graph.cache.working_set import WorkingSet
from memory_graph.embedding.passages import Prefetched, embed_passages
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent, Message, User
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.memories import Memory
from memory_graph.model.recall_filter import RecallFilter
from memory_graph.prompts.candidates import Recalled, candidates, query_for
from memory_graph.prompts.filtering import matching_metadata, passing_ids
from memory_graph.ranking.ranking import rank
from memory_graph.services import Services
from memory_graph.store.database import Database
from memory_graph.store.paging import LARGEST_PAGE

_ALL = RecallFilter()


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
    wanted: RecallFilter = _ALL,
) -> list[Recalled]:
    """What a turn's own ranking would recall for this text, best first. Writes nothing."""
    text = services.settings.message_limit.check(text, "query")
    check_limit(limit)
    if (token_budget or 0) < 0:
        raise invalid("tokenBudget", "`tokenBudget` cannot be negative.")

    if not isinstance(user, CurrentUser):
        [current] = await read_current_users(services.database, [user.id])
        assert current
        user = current
    knowledge = await services.working_sets.at_least(user.agent_id, user.agent_counter)
    memory = await services.working_sets.at_least(user.id, user.counter, user.zone)
    [(_, vectors)] = await embed_passages(services.embed, [text], prefetched)
    now = services.now()
    query = query_for(text, vectors, now.astimezone(user.zone), services.embedder.name)
    ranking = rank(memory.index, replace(query, only_ids=passing_ids(memory, wanted)))
    hits: list[Recalled] = []
    room = float("inf") if token_budget is None else token_budget
    for found in candidates(memory, ranking, now, memory.screen(user.agent, knowledge, now)):
        if len(hits) == limit or (found.score < ranking.cut_off and not wanted.narrows):
            break
        if not found.withheld:
            room -= found.line.tokens
            if room < 0:
                break
            metadata = matching_metadata(memory, found.item, wanted.metadata)
            hits.append(found._replace(metadata=metadata, messages=_messages_behind(found.item, memory)))
    return hits


def _messages_behind(item: Memory | Message, memory: WorkingSet) -> list[Message] | None:
    """Returns the messages that a hit comes from, in order, or None if the working set lacks any."""
    if isinstance(item, Message):
        return [item]
    sources = sorted((*item.sources, *item.replaced_sources), key=lambda source: source.order)
    ids = dict.fromkeys(source.message_id for source in sources[:LARGEST_PAGE])
    return [memory.messages[each] for each in ids] if ids.keys() <= memory.messages.keys() else None


def check_limit(limit: int) -> None:
    if limit < 0:
        raise invalid("limit", "`limit` cannot be negative.")
    if limit > LARGEST_PAGE:
        raise Refusal(ErrorCode.TOO_LARGE, f"`limit` is at most {LARGEST_PAGE}.", "limit")


async def ids_with_metadata(services: Services, owner_id: str, metadata: object) -> frozenset[str] | None:
    """Returns the ids of the owner's memories that are found under this metadata, or None if it is empty."""
    wanted = RecallFilter.checked(metadata, excerpts=False)
    if not wanted.narrows:
        return None
    return frozenset(passing_ids(await services.working_sets.current(owner_id), wanted) or ())
