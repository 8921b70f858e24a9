// A turn's claims, and what may have happened to its words, read under its owner's lock.
MATCH (session:Session)-[:HAS_TURN]->(turn:Turn {id: $id})
MATCH (counter:Counter {owner_id: session.owner_id})
SET counter.lock = true
REMOVE counter.lock
RETURN turn.replaced_at IS NOT NULL OR session.deleted_at IS NOT NULL AS withdrawn,
  [(turn)-[:HAS_MESSAGE]->(message) | [message.id, message.erasure_id, message.withheld]] AS messages,
  [(turn)-[:HAS_CLAIM]->(claim) | properties(claim)] AS claims
