// A new key, in place of its user's expired tokens, unless its user or agent is erased or its maker revoked.
// With the maker locked, a revocation either comes first and is seen here, or comes after and finds this key.
OPTIONAL MATCH (counter:Counter {owner_id: coalesce($key.user_id, $key.agent_id)})
OPTIONAL MATCH (maker:ApiKey {id: $key.created_by})
SET counter.lock = true, maker.lock = true
REMOVE counter.lock, maker.lock
WITH counter.erased IS NOT NULL AS erased,
  $key.created_by <> 'admin' AND (maker IS NULL OR maker.revoked_at IS NOT NULL) AS revoked
CALL (erased, revoked) {
  WITH * WHERE NOT erased AND NOT revoked
  CREATE (key:ApiKey $key)
  SET key.secret_hash = $secret_hash
  WITH key
  MATCH (old:ApiKey {user_id: key.user_id}) WHERE old.expires_at < key.created_at
  DELETE old
}
RETURN erased, revoked
