// Sessions that have gone idle, agents whose harvest is due, and agents with finished jobs to fold. What is resting
// after a failure, or has no counter to lock, is left out, or enough of it would fill every page.
RETURN
  COLLECT {
    MATCH (session:Session {running: true})
    WHERE session.last_active_at <= $idle_before AND session.ended_at IS NULL
      AND NOT 'end ' + session.id IN $resting AND EXISTS { (:Counter {owner_id: session.owner_id}) }
    RETURN session.id LIMIT 200
  } AS idle_sessions,
  COLLECT {
    MATCH (counter:Counter)
    WHERE counter.harvested_at <= $harvested_before AND NOT 'harvest ' + counter.owner_id IN $resting
    RETURN [counter.owner_id, counter.harvested_at.epochMillis]
  } AS harvests,
  COLLECT {
    MATCH (job:Job)
    WHERE job.done_at <= $fold_before
      AND NOT 'fold the jobs of ' + job.agent_id IN $resting AND EXISTS { (:Counter {owner_id: job.agent_id}) }
    WITH job LIMIT 1000
    RETURN DISTINCT job.agent_id
  } AS old_jobs_of
