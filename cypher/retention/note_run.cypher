// Sets when an agent's retention is next due, unless it has been switched off.
MATCH (agent:Agent {id: $id}) WHERE agent.retention_due_at IS NOT NULL
SET agent.retention_due_at = $due_at
