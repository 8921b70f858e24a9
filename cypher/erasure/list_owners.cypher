// An agent's users and sessions without one, and last the agent itself, as far as they are not erased.
MATCH (agent:Agent {id: $id})
UNWIND [(agent)-[:HAS_USER|HAS_SESSION]->(owner) | owner.id] + agent.id AS id
MATCH (counter:Counter {owner_id: id}) WHERE counter.erased IS NULL
WITH id ORDER BY id = $id, id
RETURN collect(id) AS ids
