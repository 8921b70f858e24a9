// Gives an imported owner their counter, without which nothing reads or changes what they have. An agent that had
// one counts an erasure, so that every process reads its knowledge afresh.
MERGE (counter:Counter {owner_id: $counter.owner_id})
ON CREATE SET counter = $counter
ON MATCH SET
  counter.changes = 1 + CASE WHEN counter.changes > $counter.changes THEN counter.changes ELSE $counter.changes END,
  counter.erasures = coalesce(counter.erasures, 0) + 1,
  counter.withdrawals = counter.withdrawals + 1
WITH counter
CALL (counter) {
  MATCH (item:Item) WHERE item.owner_id = counter.owner_id AND item.changed >= 0 AND (item:Message OR item:Memory)
  CREATE (:SearchUpdate {id: 'update_' + item.id, agent_id: item.agent_id, item_id: item.id})
}
OPTIONAL MATCH (user:User {id: counter.owner_id})
SET user.key = $user_key
WITH counter, user
MATCH (agent:Agent {id: counter.agent_id}), (agents:Counter {owner_id: counter.agent_id})
FOREACH (once IN CASE WHEN $user_key IS NULL THEN [] ELSE [1] END | CREATE (agent)-[:HAS_USER]->(user))
FOREACH (number IN [each IN $session_numbers WHERE each > agents.sessions] | SET agents.sessions = number)
