// Sets when each restored agent's retention is next due, and deletes the jobs of any run that was under way. The next
// run finds what they had left to do.
MATCH (agent:Agent) WHERE agent.id > ''
CALL (agent) {
  MATCH (job:Job) WHERE job.agent_id = agent.id AND job.place > '' AND job.kind IN $kinds
  DELETE job
}
WITH agent WHERE agent.retention_due_at IS NOT NULL
SET agent.retention_due_at = $due_at
RETURN agent.name AS name ORDER BY name
