// The user with this key, created with a counter if there is none yet.
MATCH (agent:Agent {id: $user.agent_id}) WHERE agent.erasure_id IS NULL
MERGE (user:User {key: $key})
ON CREATE SET user += $user
WITH agent, user
CALL (agent, user) {
  WITH * WHERE user.id = $user.id
  CREATE (agent)-[:HAS_USER]->(user)
  CREATE (:Counter {
    id: 'counter_' + user.id, agent_id: agent.id, owner_id: user.id, changes: 0, withdrawals: 0, sessions: 0
  })
}
RETURN properties(user) AS user
