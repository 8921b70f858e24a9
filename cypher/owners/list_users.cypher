// A page of each agent's users, oldest first. One who is erased, or still being imported, has no key.
UNWIND $ids AS id
MATCH (agent:Agent {id: id})
RETURN id, COUNT { (agent)-[:HAS_USER]->() } AS total, COLLECT {
  MATCH (user:User)
  WHERE user.agent_id = id AND user.id > coalesce($after[0], '') AND user.id < coalesce($before[0], '~')
    AND user.key IS NOT NULL
  RETURN [[user.id], properties(user)] ORDER BY user.agent_id ASC, user.id ASC LIMIT $limit
} AS rows
