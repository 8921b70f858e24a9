"""Expiring a session's transcript.

A turn is deleted unless something leads to it: a memory's quote, a builder's note, or a newer prompt that had one of
its messages. Such a turn stays, with no words but the quoted ones. A user's session keeps a keyed hash of each
message, so that history which comes again is not taken for new.
"""

import asyncio
import time
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from more_itertools import constrained_batches

from memory_graph.conversations.expired_messages import expired_fingerprints
from memory_graph.model.conversations import Agent, Message, tool_of
from memory_graph.model.erasures import ERASED, MASK
from memory_graph.model.ids import kind_of
from memory_graph.model.memories import quarantine
from memory_graph.model.retention import EXPIRED
from memory_graph.model.seals import resealed
from memory_graph.model.summary_content import SummaryContent
from memory_graph.model.vocabulary import SessionMode
from memory_graph.retention.due import DueSession, check_policy
from memory_graph.retention.stored import StoredSession, read_named_ids, read_session
from memory_graph.search.indexing import drop_entries
from memory_graph.services import Services
from memory_graph.store.database import Runner

_TURNS_AT_ONCE = 500
_GONE_FROM_A_MESSAGE = (
    "tool_calls_json",
    "tool_call_id",
    "vectors",
    "secrets",
    "off_record",
    "covers_next",
    "seal",
)
_BLANKS = {
    "summary": {
        "text": EXPIRED,
        "preview": EXPIRED,
        "content_json": SummaryContent(prose=EXPIRED).model_dump_json(),
        "current": False,
    },
    "reference": dict.fromkeys(("name", "kind", "locator"), EXPIRED),
}


async def expire_transcripts(services: Services, agent: Agent, sessions: Sequence[DueSession]) -> None:
    """Expires these sessions of one user's, or of the agent's own, each of which is its own owner."""

    async def expire(batch: Sequence[DueSession], transaction: Runner) -> None:
        owner_ids, named_ids = sorted({due.owner_id for due in batch}), set[str]()
        for owner_id in owner_ids:
            named_ids |= await read_named_ids(transaction, owner_id)
        found = [await read_session(services, transaction, due.id) for due in batch]
        ready = [stored for stored in found if stored and stored.session.prompts_expired_at]
        if any(stored.session.user_id is None for stored in ready):
            named_ids |= {row["id"] for row in await transaction.run("retention/read_inherited", id=agent.id)}
        for stored in ready:
            changes = _changes(stored, named_ids, services.trace_key, services.now())
            await transaction.run("retention/expire_transcript", id=stored.session.id, **changes)
        for owner_id in owner_ids:
            await transaction.run("retention/count_removal", id=owner_id)
        if said_ids := [each.id for stored in ready for _, said in stored.turns for each in said]:
            await drop_entries(transaction, agent.id, said_ids)

    rest = 0.0
    for batch in constrained_batches(
        sessions, _TURNS_AT_ONCE, get_len=lambda due: due.turn_count, strict=False
    ):
        # Each batch has the owner's turns built again, so they get half of the time.
        await asyncio.sleep(rest)
        await check_policy(services, agent)
        started = time.monotonic()
        await services.database.transact(partial(expire, batch), timed=False)
        rest = time.monotonic() - started


def _changes(stored: StoredSession, named_ids: Collection[str], key: bytes, now: datetime) -> dict[str, Any]:
    session, quoted_ids = stored.session, {message_id for message_id, _, _ in stored.quotes}
    lasting = {
        *stored.noted_turn_ids,
        *(m.turn_id for _, said in stored.turns for m in said if m.id in quoted_ids),
    }
    named_items = [each for each in stored.item_ids if each in named_ids]
    kept = [(t, said) for t, said in stored.turns if t.id in lasting or any(m.id in named_ids for m in said)]
    kept_turn_ids = {turn.id for turn, _ in kept}

    blanked = [{"id": each, "new": _BLANKS[kind_of(each)]} for each in named_items]
    for _, said in kept:
        blanked += (
            {"id": m.id, "new": _without_words(m, said, stored, key, now)} for m in said if not m.expired_at
        )
    deleted_ids = [each for each in stored.item_ids if each not in named_ids]
    deleted_ids += (m.id for turn, said in stored.turns if turn.id not in kept_turn_ids for m in said)
    expiry = stored.sealed(
        key,
        kept,
        transcript_expired_at=session.transcript_expired_at or now,
        lingers=bool(named_items or kept_turn_ids - lasting) or None,
        summary_id=None,
        inherited_ids=None,
        metadata_json=session.metadata_json if quoted_ids else None,
        deleted_at=session.deleted_at or (now if session.mode == SessionMode.TEST else None),
    )
    if session.user_id and not (session.transcript_expired_at or session.erasure_id):
        expiry["expired_fingerprints"] = expired_fingerprints(key, (said for _, said in stored.turns))
    parameters = {"expiry": expiry, "blanked": blanked, "deleted_ids": deleted_ids, "quotes": stored.quotes}
    return parameters | {"kept_turn_ids": list(kept_turn_ids)}


def _without_words(
    message: Message, turn: Sequence[Message], stored: StoredSession, key: bytes, now: datetime
) -> dict[str, Any]:
    """Returns the message's new properties. Its quotes stay where they were, so that their offsets still hold."""
    quotes = [(start, end) for message_id, start, end in stored.quotes if message_id == message.id]
    characters = [MASK] * max((end for _, end in quotes), default=0)
    for start, end in quotes:
        characters[start:end] = message.text[start:end].ljust(end - start, MASK)
    withheld = [each for span in message.withheld_spans if span[0] < len(characters) for each in span]
    new: dict[str, Any] = dict.fromkeys(_GONE_FROM_A_MESSAGE) | quarantine(None)
    new |= {
        "text": message.text if message.text == ERASED else "".join(characters) or EXPIRED,
        "name": (tool_of(message, turn) or message.name) if quotes else None,
        "external_id": message.external_id if quotes else None,
        "withheld": withheld or None,
        "passages": (),
        "expired_at": now,
    }
    return new | {
        "salt": None,
        "erasure_seal": resealed(key, message, message.model_copy(update=new)).erasure_seal,
    }
