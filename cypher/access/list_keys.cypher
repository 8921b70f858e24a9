// A page of each agent's keys in these roles, or of everyone's for the id 'all', oldest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (key:ApiKey) WHERE key.role IN $roles AND id IN ['all', key.agent_id] RETURN key ORDER BY key.id ASC
} AS keys
RETURN id, size(keys) AS total, [
  key IN [each IN keys WHERE coalesce($after[0], '') < each.id < coalesce($before[0], '~')][..$limit]
  | [[key.id], properties(key)]
] AS rows
