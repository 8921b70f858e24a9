// Queues an agent's failed jobs again, or just one of them, each with a fresh allowance of attempts.
MATCH (found:Job) WHERE found.agent_id = $agent_id AND found.state = 'FAILED' AND found.id > $after
  AND ($id IS NULL OR found.id = $id)
WITH found.id AS id ORDER BY id LIMIT $limit
MATCH (job:Job {id: id})
SET job.lock = true
REMOVE job.lock
WITH job WHERE job.state = 'FAILED'
SET job += {
  state: 'QUEUED', excused: job.attempts, error: null, failed_at: null,
  due_at: datetime.realtime(), place: CASE job.queue WHEN 'live' THEN '0' WHEN 'uses' THEN '2' ELSE '1' END + job.id
}
RETURN collect(properties(job)) AS jobs
