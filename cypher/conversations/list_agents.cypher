// A page of the agents, oldest first.
UNWIND $ids AS id
RETURN id, COUNT { (:Agent) } AS total, COLLECT {
  MATCH (agent:Agent)
  WHERE agent.id > coalesce($after[0], '') AND agent.id < coalesce($before[0], '~')
  RETURN [[agent.id], properties(agent)] ORDER BY agent.id ASC LIMIT $limit
} AS rows
