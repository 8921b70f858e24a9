// A page of each agent's keys in these roles, or of everyone's for the id 'all', oldest first.
// An END_USER token is revoked if its maker is.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (key:ApiKey) WHERE key.role IN $roles AND id IN ['all', key.agent_id] RETURN key ORDER BY key.id ASC
} AS keys
RETURN id, size(keys) AS total, COLLECT {
  UNWIND [each IN keys WHERE coalesce($after[0], '') < each.id < coalesce($before[0], '~')][..$limit] AS key
  OPTIONAL MATCH (maker:ApiKey {id: key.created_by}) WHERE key.role = 'END_USER'
  RETURN [[key.id], key {
    .*, revoked_at: coalesce(key.revoked_at, maker.revoked_at), revoked_by: coalesce(key.revoked_by, maker.revoked_by)
  }]
} AS rows
