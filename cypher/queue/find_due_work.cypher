// Sessions that have gone idle, agents whose harvest is due, and agents with finished jobs to fold.
RETURN
  COLLECT {
    MATCH (session:Session {running: true}) WHERE session.last_active_at <= $idle_before
    RETURN session.id LIMIT 200
  } AS idle_sessions,
  COLLECT {
    MATCH (counter:Counter) WHERE counter.harvested_at <= $harvested_before
    RETURN [counter.owner_id, counter.harvested_at.epochMillis]
  } AS harvests,
  COLLECT {
    MATCH (job:Job) WHERE job.done_at <= $fold_before
    WITH job LIMIT 1000
    RETURN DISTINCT job.agent_id
  } AS old_jobs_of
