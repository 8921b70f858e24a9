"""Expiring the record of a session's prompts: its manifests, injections and uses, and the parts that only they had."""

from collections.abc import Sequence
from functools import partial

from memory_graph.model.conversations import Agent
from memory_graph.model.parts import FROM_CLIENT, REASONING
from memory_graph.retention.due import check_policy
from memory_graph.retention.stored import read_named_ids, read_session
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.traces.reception import SentText, read_sent_inside


async def expire_prompts(services: Services, agent: Agent, owner_id: str, session_ids: Sequence[str]) -> None:
    """Takes one transaction a session. Parts go in the last, so a run that is cut short still has one due."""

    async def expire(session_id: str, transaction: Runner) -> None:
        if (
            stored := await read_session(services, transaction, session_id)
        ) and not stored.session.prompts_expired_at:
            now = services.now()
            expiry = stored.sealed(services.trace_key, stored.turns, prompts_expired_at=now)
            sent = await transaction.run("retention/read_sent_texts", id=session_id)
            [inside_ids] = await read_sent_inside(services.database, [tuple(SentText(**row) for row in sent)])
            await transaction.run(
                "retention/expire_prompts", id=session_id, expiry=expiry, now=now, inside_ids=inside_ids
            )
        if session_id == session_ids[-1]:
            named_ids = list(await read_named_ids(transaction, owner_id))
            await transaction.run(
                "retention/delete_parts",
                id=owner_id,
                named_ids=named_ids,
                from_client=FROM_CLIENT,
                reasoning=REASONING,
            )
            await transaction.run("retention/count_removal", id=owner_id)

    for session_id in session_ids:
        await check_policy(services, agent)
        await services.database.transact(partial(expire, session_id), timed=False)
