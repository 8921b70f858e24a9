// The packed detail of each manifest that an owner still has, read under their lock.
MATCH (counter:Counter {owner_id: $id})
SET counter.lock = true
REMOVE counter.lock
WITH counter
MATCH (session:Item:Session) WHERE session.owner_id = $id AND session.changed >= 0 AND session.prompts_expired_at IS NULL
MATCH (session)-[:HAS_TURN]->()-[:HAS_MANIFEST]->(manifest)
RETURN manifest.packed AS packed
