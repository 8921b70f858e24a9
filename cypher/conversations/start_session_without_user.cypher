// A session of the agent's own, or the one that already has this key. It gets its own counter, so that its
// turns never lock the agent. No row: the agent is erased.
MATCH (agent:Agent {id: $session.agent_id}), (counter:Counter {owner_id: $session.agent_id})
SET counter.lock = true
REMOVE counter.lock
WITH agent, counter WHERE agent.erasure_id IS NULL
OPTIONAL MATCH (earlier:Session {key: $key})
FOREACH (once IN CASE WHEN earlier IS NULL THEN [1] ELSE [] END |
  SET counter.sessions = counter.sessions + 1
  CREATE (agent)-[:HAS_SESSION]->(session:Session:Item)
  SET session = $session
  SET session += {key: $key, number: counter.sessions, changed: 0, running: true}
  CREATE (:Counter {
    id: 'counter_' + session.id, agent_id: agent.id, owner_id: session.id, changes: 0, withdrawals: 0, sessions: 0
  })
)
WITH earlier
MATCH (session:Session {id: coalesce(earlier.id, $session.id)})
RETURN properties(session) AS session
