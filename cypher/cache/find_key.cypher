// The key with this hash of its secret. One that is deleted while it is read may come without its expiry, so it
// must still be there afterwards. An END_USER token lasts only while its maker does, whatever it says itself.
MATCH (key:ApiKey {secret_hash: $secret_hash})
WHERE key.role <> 'END_USER' OR key.created_by = 'admin'
  OR EXISTS { (maker:ApiKey {id: key.created_by}) WHERE maker.revoked_at IS NULL }
RETURN [found IN [properties(key)] WHERE keys(key) <> []] AS keys
