// Changes an agent's details. A prompt that is being built under the old ones is built again.
MATCH (agent:Agent {id: $id}), (counter:Counter {owner_id: $id})
SET counter.changes = counter.changes + 1, counter.withdrawals = counter.withdrawals + 1
WITH agent WHERE agent.erasure_id IS NULL
SET agent += $changes
RETURN properties(agent) AS agent
