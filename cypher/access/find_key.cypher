// The key with this hash of its secret.
MATCH (key:ApiKey {secret_hash: $secret_hash})
RETURN properties(key) AS key
