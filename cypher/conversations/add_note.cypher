// A builder's note under a turn's reply. No row: the turn has been erased.
MATCH (turn:Turn {id: $note.turn_id}), (counter:Counter {owner_id: $note.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH turn, counter WHERE counter.erased IS NULL
CREATE (note:Note $note)-[:ANNOTATES]->(turn)
RETURN note.id AS id
