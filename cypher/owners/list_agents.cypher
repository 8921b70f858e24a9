// A page of the agents for the id 'all', or else of the one agent with this id, oldest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (agent:Agent) WHERE agent.id > '' AND id IN ['all', agent.id] AND agent.erasure_id IS NULL
  RETURN agent ORDER BY agent.id ASC
} AS agents
RETURN id, size(agents) AS total, [
  agent IN [each IN agents WHERE coalesce($after[0], '') < each.id < coalesce($before[0], '~')][..$limit]
  | [[agent.id], properties(agent)]
] AS rows
