// A page of users and agents, each with its sessions and with how many it has started.
MATCH (counter:Counter)
WHERE counter.owner_id > $after AND NOT counter.owner_id STARTS WITH 'session'
  AND counter.agent_id = coalesce($agent_id, counter.agent_id)
WITH counter ORDER BY counter.owner_id LIMIT $limit
WITH counter.owner_id AS id, counter.sessions AS started
RETURN id, started, COLLECT {
  MATCH (session:Session) WHERE session.user_id = id AND session.number > 0 RETURN [session.id, session.number] AS each
  UNION MATCH (:Agent {id: id})-[:HAS_SESSION]->(session) RETURN [session.id, session.number] AS each
} AS sessions
ORDER BY id
