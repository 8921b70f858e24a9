// A builder's note under a turn's reply.
MATCH (turn:Turn {id: $note.turn_id}), (counter:Counter {owner_id: $note.owner_id})
SET counter.lock = true
REMOVE counter.lock
CREATE (:Note $note)-[:ANNOTATES]->(turn)
