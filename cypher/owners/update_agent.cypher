// Changes an agent's details. A prompt that is being built under the old ones is built again.
// If it is not at the expected revision, it is returned as it is. A retention that stays the same stays due when it was.
MATCH (agent:Agent {id: $id}), (counter:Counter {owner_id: $id})
SET counter.changes = counter.changes + 1, counter.withdrawals = counter.withdrawals + 1
WITH agent WHERE agent.erasure_id IS NULL
WITH agent, coalesce(agent.revision, 1) AS revision
WITH agent, revision, coalesce(revision <> $expected_revision, false) AS stale, CASE
  WHEN all(name IN $retention_names WHERE coalesce(agent[name], 0) = coalesce($changes[name], 0)) THEN agent.retention_due_at
END AS due_at
FOREACH (once IN CASE WHEN stale THEN [] ELSE [1] END |
  SET agent += $changes, agent.revision = revision + 1
  SET agent.retention_due_at = coalesce(due_at, agent.retention_due_at)
)
RETURN properties(agent) AS agent, stale
