import strawberry

from graph_api.context import Info
from graph_api.schema.common import or_none
from graph_api.schema.payloads import NotePayload, mutation
from memory_graph.conversations import notes
from memory_graph.model.memories import Note


@strawberry.type
class NoteMutations:
    @mutation(NotePayload, "Puts a note under a turn's reply. It never reaches any model.")
    async def note_add(
        self, info: Info, turn_id: strawberry.ID, text: str, better_reply: str | None = strawberry.UNSET
    ) -> Note:
        return await notes.add_note(
            info.context.services, turn_id, text, or_none(better_reply), info.context.author
        )

    @mutation(NotePayload, "Removes a note for good, and returns it.")
    async def note_delete(self, info: Info, id: strawberry.ID) -> Note:
        return await notes.delete_note(info.context.services, id)
