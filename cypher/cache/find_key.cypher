// The key with this hash of its secret. One that is deleted while it is read may come without its expiry, so it
// must still be there afterwards.
MATCH (key:ApiKey {secret_hash: $secret_hash})
RETURN [found IN [properties(key)] WHERE keys(key) <> []] AS keys
