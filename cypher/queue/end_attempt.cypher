// Records how an attempt ended, frees the lane and gives the place of its next job. No row: the lease was lost.
MATCH (job:Job {id: $id})
MATCH (counter:Counter {owner_id: job.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH job, counter, datetime.realtime() AS now
WHERE job.state = 'RUNNING' AND job.attempts = $attempts
SET job += $result,
    job.due_at = CASE WHEN $retry_ms IS NOT NULL THEN now + duration({milliseconds: $retry_ms}) END,
    counter.busy_until = null
WITH counter, now
RETURN COLLECT {
  MATCH (next:Job)
  WHERE next.owner_id = counter.owner_id AND next.place > '' AND next.due_at <= now
  RETURN next.place ORDER BY next.owner_id, next.place LIMIT 1
} AS next
