// A page of the agents for the id 'all', or else of the one agent with this id, oldest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (agent:Agent) WHERE agent.id > '' AND id IN ['all', agent.id] AND agent.erasure_id IS NULL RETURN agent
} AS agents
RETURN id, size(agents) AS total, COLLECT {
  UNWIND agents AS agent
  WITH agent WHERE agent.id > coalesce($after[0], '') AND agent.id < coalesce($before[0], '~')
  RETURN [[agent.id], properties(agent)] ORDER BY agent.id ASC LIMIT $limit
} AS rows
