"""A session as expiry finds it, and the seal over what expiry leaves."""

import zlib
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from memory_graph.model.conversations import Message, Session, Turn
from memory_graph.model.manifest import Detail
from memory_graph.model.seals import expiry_seal, kept_digest
from memory_graph.services import Services
from memory_graph.store.database import Row, Runner
from memory_graph.store.nodes import read_nodes
from memory_graph.traces.verify import verify_chain


@dataclass(frozen=True)
class StoredSession:
    session: Session
    turns: Sequence[tuple[Turn, list[Message]]]
    intact: bool
    quotes: Sequence[tuple[str, int, int]]
    """The message, start and end of each stretch that a memory came from, or was closed or forgotten by."""
    noted_turn_ids: Sequence[str]
    item_ids: Sequence[str]
    """Its summaries and references."""

    def sealed(self, key: bytes, kept: Iterable[tuple[Turn, list[Message]]], **new: Any) -> dict[str, Any]:
        """Returns the session's new properties. One that had been altered gets no seal, so that stays in sight."""
        turns = list(kept)
        new["kept_digest"] = kept_digest((turn for turn, _ in turns), (m for _, said in turns for m in said))
        return new | {
            "expiry_seal": expiry_seal(key, self.session.model_copy(update=new)) if self.intact else None
        }


async def read_session(services: Services, transaction: Runner, session_id: str) -> StoredSession | None:
    """Locks the session's owner and reads it. Returns None if a job has yet to work on it, so that it waits."""
    [chain] = await transaction.run("traces/read_chain", id=session_id)
    [around] = await transaction.run("retention/read_session", id=session_id)
    if around["busy"]:
        return None
    verification = await verify_chain(chain, services.trace_key, partial(read_nodes, services.database))
    turns = [
        (Turn.model_validate(each["turn"]), [Message.model_validate(said) for said in each["messages"]])
        for each in chain["turns"]
    ]
    session = Session.model_validate(chain["session"])
    return StoredSession(
        session, turns, verification.intact, around["quotes"], around["noted_ids"], around["item_ids"]
    )


async def read_named_ids(transaction: Runner, owner_id: str) -> set[str]:
    """Locks the owner, and returns the id of everything that their remaining prompts hold or list as left out."""

    async def named(rows: AsyncIterator[Row]) -> set[str]:
        ids: set[str] = set()
        async for row in rows:
            with suppress(ValueError, TypeError, KeyError, zlib.error):  # Verification reports such a one.
                detail = Detail.unpack(row["packed"])
                ids.update(detail.content_ids())
                ids.update(each.item_id for each in detail.injections)
                ids.update(each.item_id for each in (*detail.near_misses, *detail.exclusions))
        return ids

    return await transaction.stream("retention/read_prompts", named, id=owner_id)
