"""Notes under an agent's replies, and their export as training data."""

import json
from collections.abc import AsyncIterator, Sequence
from typing import Any

from memory_graph.model.assembly import assemble
from memory_graph.model.base import surviving
from memory_graph.model.conversations import Turn, reply_of
from memory_graph.model.errors import ErrorCode, Refusal, erased, expired
from memory_graph.model.ids import new_id
from memory_graph.model.memories import Note
from memory_graph.services import Services
from memory_graph.store.database import Database
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.nodes import require
from memory_graph.store.paging import USUAL_PAGE, Listing
from memory_graph.traces.injections import read_contents, read_manifests
from memory_graph.traces.transcripts import read_messages

NOTES = Listing("conversations/list_notes", (str,), Note.model_validate)
MATCHING_NOTES = Listing("conversations/list_matching_notes", (str,), Note.model_validate)


async def add_note(
    services: Services, turn_id: str, text: str, better_reply: str | None, author: str
) -> Note:
    text = services.settings.message_limit.check(text, "text")
    if better_reply is not None:
        better_reply = services.settings.message_limit.check(better_reply, "betterReply", may_be_empty=True)
    turn = await require(services.database, Turn, turn_id, "turnId")
    [messages] = await read_messages(services.database, [turn.id])
    if not (reply := reply_of(messages)):
        raise Refusal(ErrorCode.CONFLICT, "This turn has no reply, and a note goes under one.", "turnId")
    if reply.expired_at:
        raise expired("turnId")
    note = Note(
        id=new_id("note"),
        agent_id=turn.agent_id,
        owner_id=turn.owner_id,
        turn_id=turn.id,
        text=text,
        better_reply=better_reply if better_reply and better_reply.strip() else None,
        author=author,
        created_at=services.now(),
    )
    if not await services.database.run("conversations/add_note", note=note.properties()):
        raise erased("turn", "turnId")
    return note


@using_the_reserve()
async def delete_note(services: Services, note_id: str) -> Note:
    note = await require(services.database, Note, note_id, "id")
    await services.database.run("conversations/delete_note", id=note.id)
    return note


async def read_notes(database: Database, turn_ids: Sequence[str]) -> list[list[Note]]:
    rows = await database.read("conversations/read_notes", ids=turn_ids)
    return [list(surviving(Note.model_validate, row["notes"])) for row in rows]


async def training_examples(database: Database, notes: Sequence[Note]) -> list[dict[str, Any]]:
    """Returns each note with its prompt and reply.

    An imported turn has no recorded prompt, so its example has only the turn's own messages.
    """
    turn_ids = [note.turn_id for note in notes]
    messages = await read_messages(database, turn_ids)
    manifests = [each[-1] if each else None for each in await read_manifests(database, turn_ids)]
    contents = await read_contents(
        database, {each for m in manifests if m for each in m.detail.content_ids()}
    )
    examples = []
    for note, (*before, reply), manifest in zip(notes, messages, manifests, strict=True):
        prompt = assemble(manifest.detail, contents) if manifest else []
        prompt += [each.as_sent() for each in before if not manifest or each.position > manifest.position]
        example = {
            "id": note.id,
            "turn_id": note.turn_id,
            "prompt": prompt,
            "prompt_recorded": bool(manifest),
        }
        example |= {"reply": reply.text, "note": note.text, "provenance": note.provenance.value}
        if note.better_reply:
            example |= {"chosen": note.better_reply, "rejected": reply.text}
        examples.append(example)
    return examples


async def export_notes(database: Database, agent_id: str) -> AsyncIterator[str]:
    """Yields an agent's notes as JSON Lines, in ASCII, so that no line separator in a text can split a line."""
    async for notes in NOTES.batches(database, agent_id, USUAL_PAGE):
        for example in await training_examples(database, notes):
            yield json.dumps(example) + "\n"
