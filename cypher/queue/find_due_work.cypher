// Sessions that have gone idle, commitments that have fallen due, agents whose harvest or retention is due, and agents
// with finished jobs to fold. What is resting after a failure, or has no counter to lock, is left out, or enough of it
// would fill every page.
RETURN
  COLLECT {
    MATCH (session:Session {running: true})
    WHERE session.last_active_at <= $idle_before AND session.ended_at IS NULL
      AND NOT 'end ' + session.id IN $resting AND EXISTS { (:Counter {owner_id: session.owner_id}) }
    RETURN session.id LIMIT 200
  } AS idle_sessions,
  COLLECT {
    MATCH (promise:Commitment)
    WHERE promise.announce_at <= $now
      AND NOT 'announce ' + promise.id IN $resting AND EXISTS { (:Counter {owner_id: promise.owner_id}) }
    RETURN promise.id ORDER BY promise.announce_at LIMIT 200
  } AS due_commitments,
  COLLECT {
    MATCH (counter:Counter)
    WHERE counter.harvested_at <= $harvested_before AND NOT 'harvest ' + counter.owner_id IN $resting
    RETURN [counter.owner_id, counter.harvested_at.epochMillis]
  } AS harvests,
  COLLECT {
    MATCH (agent:Agent) WHERE agent.retention_due_at <= $now AND NOT 'run the retention of ' + agent.id IN $resting
    RETURN [agent.id, agent.retention_due_at.epochMillis]
  } AS retentions,
  COLLECT {
    MATCH (job:Job)
    WHERE job.done_at <= $fold_before
      AND NOT 'fold the jobs of ' + job.agent_id IN $resting AND EXISTS { (:Counter {owner_id: job.agent_id}) }
    WITH job LIMIT 1000
    RETURN DISTINCT job.agent_id
  } AS old_jobs_of
