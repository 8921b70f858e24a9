// A new key, in place of its user's expired tokens. No row: its user or agent has been erased.
OPTIONAL MATCH (counter:Counter {owner_id: coalesce($key.user_id, $key.agent_id)})
SET counter.lock = true
REMOVE counter.lock
WITH counter WHERE counter.erased IS NULL
CREATE (key:ApiKey $key)
SET key.secret_hash = $secret_hash
WITH key
CALL (key) {
  MATCH (old:ApiKey {user_id: key.user_id}) WHERE old.expires_at < key.created_at
  DELETE old
}
RETURN key.id AS id
