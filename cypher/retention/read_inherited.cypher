// The messages that an agent's own sessions took over from others, and still have in their prompts. It takes the
// agent's lock, without which no such session starts.
MATCH (counter:Counter {owner_id: $id})
SET counter.lock = true
REMOVE counter.lock
WITH counter
MATCH (:Agent {id: $id})-[:HAS_SESSION]->(session) WHERE session.prompts_expired_at IS NULL
UNWIND session.inherited_ids AS id
RETURN DISTINCT id
