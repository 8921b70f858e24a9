// A page of each agent's keys in these roles, or of everyone's for the id 'all', oldest first.
UNWIND $ids AS id
WITH id, COLLECT { MATCH (key:ApiKey) WHERE key.role IN $roles AND id IN ['all', key.agent_id] RETURN key } AS keys
RETURN id, size(keys) AS total, COLLECT {
  UNWIND keys AS key
  WITH key WHERE key.id > coalesce($after[0], '') AND key.id < coalesce($before[0], '~')
  RETURN [[key.id], properties(key)] ORDER BY key.id ASC LIMIT $limit
} AS rows
