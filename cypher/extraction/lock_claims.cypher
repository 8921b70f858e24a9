// A turn's claims, and what may have happened to its words, read under its owner's lock. No row: it has expired.
MATCH (session:Session)-[:HAS_TURN]->(:Turn {id: $id})
MATCH (counter:Counter {owner_id: session.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter
MATCH (session:Session)-[:HAS_TURN]->(turn:Turn {id: $id})
RETURN coalesce(turn.replaced_at, session.deleted_at, session.transcript_expired_at) IS NOT NULL AS withdrawn,
  [(turn)-[:HAS_MESSAGE]->(message) | [message.id, message.erasure_id, message.withheld]] AS messages,
  [(turn)-[:HAS_CLAIM]->(claim) | properties(claim)] AS claims
