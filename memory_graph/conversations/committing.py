"""A turn's one guarded write, and what a process does once it has gone through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from memory_graph.cache.working_set import Changes, WorkingSet
from memory_graph.extraction.queueing import early_key
from memory_graph.model.base import epoch
from memory_graph.model.chain import Chain
from memory_graph.model.conversations import Message, Reference, Turn
from memory_graph.model.events import reviews_opened
from memory_graph.model.jobs import Job
from memory_graph.model.parts import Part
from memory_graph.model.usage import Usage
from memory_graph.model.vocabulary import TurnState
from memory_graph.prompts.recording import Recording
from memory_graph.queue.lanes import wake_lanes
from memory_graph.services import Services
from memory_graph.store.positions import Position

_CANNOT_FAIL = TurnState.PREPARED, TurnState.COMPLETED
"""A turn in another state can fail without moving its session's head, which a cached position would miss."""


@dataclass(frozen=True)
class TurnWrite:
    """All that one request stores, and what it was decided from."""

    position: Position
    counter: int
    """The owner's, as their working set had it."""
    before: Turn | None
    """None if the turn is new."""
    turn: Turn
    chain: Chain
    messages: Sequence[Message]
    references: Sequence[Reference]
    recording: Recording | None
    usage: Usage | None
    parts: Sequence[Part]
    jobs: Sequence[Job]
    early_jobs: Sequence[Job]
    """They run only if the turn is not taken further in time."""
    now: datetime

    @property
    def head(self) -> dict[str, Any]:
        """The session's properties that move."""
        return self.chain.properties() | {
            "turn_count": max(self.position.session.turn_count, self.turn.index)
        }


async def commit(services: Services, write: TurnWrite, memory: WorkingSet) -> bool:
    """Stores the write, unless something that it rests on has changed. Returns whether it did."""
    with services.metrics.stage("commit"):
        rows = await services.database.run(
            "conversations/append_to_turn",
            expected=_guard(write),
            tool_wait_ms=int(services.settings.tool_wait_seconds * 1000),
            **_parameters(write),
        )
    if not rows:
        return False
    _update_caches(services, write, memory, rows[0]["changes"], rows[0]["withdrawals"])
    wake_lanes(services, write.jobs)
    if write.recording:
        services.metrics.tokens.labels("prompt").inc(write.recording.manifest.token_count)
    return True


def _guard(write: TurnWrite) -> dict[str, Any]:
    """Returns what the statement must find unchanged. A position that was not read is checked in full."""
    position = write.position
    unread = {"counters": [write.counter, position.agent_counter], "zone": str(position.zone)}
    return {
        "event_count": position.session.event_count,
        "ended": position.session.ended_at is not None,
        "withdrawals": write.recording.withdrawals if write.recording else None,
        "state": write.before and write.before.state,
        "cached": unread if position.cached else None,
    }


def _parameters(write: TurnWrite) -> dict[str, Any]:
    turn, recording = write.turn, write.recording
    return {
        "owner_id": turn.owner_id,
        "agent_id": turn.agent_id,
        "session_id": turn.session_id,
        "now": epoch(write.now),
        "head": write.head,
        "turn": turn.properties(without="at" if write.before or turn.at == write.now else ""),
        "opens": write.before is None,
        "messages": [
            each.properties(without="at" if each.at == write.now else "") for each in write.messages
        ],
        "references": [reference.properties() for reference in write.references],
        "parts": [part.properties() for part in write.parts],
        "manifests": [recording.manifest.properties(without="at")] if recording else [],
        "usage": [write.usage.properties(without="at")] if write.usage else [],
        "edges": recording.edges(write.position.received if write.before else ()) if recording else [],
        "events": [event.properties() for event in reviews_opened(write.messages, write.now)],
        "jobs": [job.properties() for job in write.jobs],
        "early_jobs": [job.properties() for job in write.early_jobs],
        "early_key": early_key(turn),
    }


def _update_caches(
    services: Services, write: TurnWrite, memory: WorkingSet, counter: int, withdrawals: int
) -> None:
    turn, head = write.turn, write.head
    services.scopes.note(turn)
    stored = Changes(
        counter - 1,
        counter,
        withdrawals,
        messages=write.messages,
        references=write.references,
        parts=write.parts,
    )
    services.working_sets.advance(memory, stored)
    # With workers elsewhere, memory changes unseen between turns too often for a cached position to pay.
    if turn.state in _CANNOT_FAIL and turn.index == head["turn_count"] and not services.settings.redis_url:
        moved = write.position.session.model_copy(update=head)
        services.positions.put(replace(write.position, session=moved, turn=None, messages=[], cached=True))
