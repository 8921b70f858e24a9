// Changes an agent's details. A prompt that is being built under the old ones is built again.
// If it is not at the expected revision, it is returned as it is.
MATCH (agent:Agent {id: $id}), (counter:Counter {owner_id: $id})
SET counter.changes = counter.changes + 1, counter.withdrawals = counter.withdrawals + 1
WITH agent WHERE agent.erasure_id IS NULL
WITH agent, coalesce(agent.revision, 1) AS revision
WITH agent, revision, coalesce(revision <> $expected_revision, false) AS stale
FOREACH (once IN CASE WHEN stale THEN [] ELSE [1] END | SET agent += $changes, agent.revision = revision + 1)
RETURN properties(agent) AS agent, stale
