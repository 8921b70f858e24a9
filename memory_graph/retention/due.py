"""What a retention policy has to remove now. The preview and the job both go by this."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from memory_graph.model.base import Value
from memory_graph.model.conversations import Agent
from memory_graph.model.retention import Retention
from memory_graph.queue.lanes import Outdated
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.store.nodes import require

_USERS_AT_ONCE = 200


class Goes(StrEnum):
    """How much of a session is due."""

    PROMPTS = "PROMPTS"
    TRANSCRIPT = "TRANSCRIPT"
    TEST_SESSION = "TEST_SESSION"
    LEFTOVERS = "LEFTOVERS"
    """The blanks that newer prompts led to when its transcript expired."""


class DueSession(Value):
    id: str
    owner_id: str
    goes: Goes
    turn_count: int
    prompt_count: int
    has_chain: bool


class Due(Value):
    """Of one user, or of an agent's sessions that have none."""

    id: str
    erased: bool
    inactive: bool
    sessions: list[DueSession]


@dataclass(frozen=True)
class Preview:
    test_session_count: int = 0
    transcript_count: int = 0
    turn_count: int = 0
    prompt_count: int = 0
    inactive_user_count: int = 0


async def check_policy(services: Services, agent: Agent) -> None:
    """Raises Outdated if the agent's retention has changed since it was read, so that the job starts again."""
    current = await require(services.database, Agent, agent.id, "agentId")
    if any(getattr(current, name) != getattr(agent, name) for name in Retention.model_fields):
        raise Outdated


async def read_due(
    services: Services, retention: Retention, ids: Sequence[str], transaction: Runner | None = None
) -> list[Due]:
    runner = transaction or services.database
    rows = await runner.run("retention/read_due", ids=ids, **retention.cutoffs(services.now()))
    return [due for due in map(Due.model_validate, rows) if due.inactive or due.sessions]


async def due_users(services: Services, agent_id: str, retention: Retention) -> AsyncIterator[list[Due]]:
    after = ""
    while True:
        [page] = await services.database.read(
            "retention/list_users", id=agent_id, after=after, limit=_USERS_AT_ONCE
        )
        if not page["ids"]:
            return
        yield await read_due(services, retention, page["ids"])
        after = page["ids"][-1]


async def preview_retention(services: Services, agent_id: str, retention: Retention) -> Preview:
    counts: Counter[str] = Counter()
    for due in await read_due(services, retention, [agent_id]):
        counts.update(_counts(due))
    async for users in due_users(services, agent_id, retention):
        for due in users:
            counts.update(_counts(due))
    return Preview(**counts)


def _counts(due: Due) -> dict[str, int]:
    if due.inactive:
        return {"inactive_user_count": int(not due.erased)}
    whole = [each for each in due.sessions if each.goes in (Goes.TRANSCRIPT, Goes.TEST_SESSION)]
    return {
        "test_session_count": sum(each.goes == Goes.TEST_SESSION for each in whole),
        "transcript_count": sum(each.goes == Goes.TRANSCRIPT for each in whole),
        "turn_count": sum(each.turn_count for each in whole),
        "prompt_count": sum(each.prompt_count for each in due.sessions),
    }
