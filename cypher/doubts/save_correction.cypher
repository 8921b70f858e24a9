// Says which of a reply's uses of memories seem to be corrected by the next message.
MATCH (turn:Turn {id: $turn_id}), (corrected:Turn {id: $corrected_id})
MERGE (turn)-[correction:CORRECTS]->(corrected)
SET correction.item_ids = $item_ids
