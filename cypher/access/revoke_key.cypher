// Revokes a key, and the END_USER tokens that it made. The lock waits out a token that is being made.
MATCH (key:ApiKey {id: $id})
SET key.lock = true
REMOVE key.lock
WITH key
WITH key, COLLECT { MATCH (token:ApiKey {created_by: $id}) WHERE token.role = 'END_USER' RETURN token } AS tokens
FOREACH (each IN tokens + key |
  SET each.revoked_by = coalesce(each.revoked_by, $by), each.revoked_at = coalesce(each.revoked_at, $now)
)
RETURN properties(key) AS key
