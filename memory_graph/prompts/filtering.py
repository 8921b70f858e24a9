"""Finds what in a working set passes a filter, before anything is ranked."""

import json
from collections.abc import Iterable
from datetime import datetime

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.conversations import Message
from memory_graph.model.memories import Memory
from memory_graph.model.metadata import Metadata, has_all, metadata_of
from memory_graph.model.recall_filter import RecallFilter


def passing_ids(memory: WorkingSet, wanted: RecallFilter) -> set[str] | None:
    """Returns the ids of the memories and messages that pass, or None if the filter leaves nothing out."""
    if wanted == RecallFilter():
        return None
    since, until = (at and at.replace(tzinfo=at.tzinfo or memory.zone) for at in (wanted.since, wanted.until))

    def in_period(moments: Iterable[datetime]) -> bool:
        return any((since or at) <= at <= (until or at) for at in moments)

    ids = {
        row.id
        for row in memory.memories.values()
        if wanted.tags.issubset(row.tags)
        and in_period((row.learned_at, *(source.said_at for source in row.sources)))
        and (not wanted.metadata or matching_metadata(memory, row, wanted.metadata))
    }
    if wanted.excerpts and not wanted.tags:
        sessions = {
            each.id
            for each in memory.sessions.values()
            if not wanted.metadata or has_all(json.loads(each.metadata_json or "{}"), wanted.metadata)
        }
        ids.update(m.id for m in memory.messages.values() if m.session_id in sessions and in_period([m.at]))
    return ids


def matching_metadata(memory: WorkingSet, item: Memory | Message, wanted: Metadata | None) -> Metadata | None:
    """Returns the latest of an item's metadata that has all that is wanted."""
    if isinstance(item, Message):
        text = memory.sessions[item.session_id].metadata_json
        found = [json.loads(text)] if text else []
    else:
        sessions = (
            memory.sessions.get(source.session_id) for source in sorted(item.sources, key=lambda s: s.order)
        )
        found = metadata_of(item, ((session.id, session.metadata_json) for session in sessions if session))
    return next((each for each in reversed(found) if has_all(each, wanted or {})), None)
