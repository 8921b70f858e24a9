// Removes a note for good. No trace leads to one.
MATCH (note:Note {id: $id})
DETACH DELETE note
