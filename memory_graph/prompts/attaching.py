"""Finds the stored messages that a request's attachments belong to, and decides which reach the model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from memory_graph.llm.models import Models
from memory_graph.model.attachments import Attachment, RecordedAttachment
from memory_graph.model.calls import CallSetup
from memory_graph.model.conversations import Message


@dataclass(frozen=True)
class Attached:
    by_entry: dict[int, list[Attachment | None]]
    """By their place in the layout, as messages that read alike may share an id. None is one that is not sent."""
    record: str | None
    """What the manifest keeps, as JSON."""


async def attach(
    models: Models, model: str | None, setup: CallSetup, entries: Sequence[Sequence[Message]]
) -> Attached:
    """Pairs them by role and text, from the latest back. A message that lost words to an erasure gets none."""
    unpaired = list(setup.attachments)
    by_entry: dict[int, list[Attachment | None]] = {}
    recorded: list[RecordedAttachment] = []
    messages = [
        (place, message) for place, entry in enumerate(entries if unpaired else ()) for message in entry
    ]
    for place, message in reversed(messages):
        said = message.role, message.text.strip()
        own = next((each for each in reversed(unpaired) if (each[0], each[1].strip()) == said), None)
        if own is None:
            continue
        del unpaired[len(unpaired) - 1 - unpaired[::-1].index(own)]
        taken = [each if model and await models.takes(model, each, message.role) else None for each in own[2]]
        by_entry.setdefault(place, [])[:0] = taken
        recorded[:0] = (
            RecordedAttachment(message_id=message.id, sent=sent is not None, **vars(each))
            for each, sent in zip(own[2], taken, strict=True)
        )
    return Attached(by_entry, json.dumps([each.model_dump() for each in recorded]) if recorded else None)
