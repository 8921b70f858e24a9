// Leases the first due job of a lane, unless another is running in it. An extraction that is waiting for its retry
// keeps its place, and holds back the rest of its queue. A place begins with its queue's number.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter, datetime.realtime() AS now
WHERE counter.busy_until IS NULL OR counter.busy_until <= now
CALL (now) {
  UNWIND ['0', '1'] AS queue
  CALL (now, queue) {
    MATCH (job:Job)
    WHERE job.owner_id = $owner_id AND job.place STARTS WITH queue
      AND (job.due_at <= now OR (job.state = 'RETRYING' AND job.kind = 'EXTRACTION'))
    RETURN job ORDER BY job.owner_id, job.place LIMIT 1
  }
  WITH job WHERE job.due_at <= now
  RETURN job ORDER BY job.place LIMIT 1
}
SET job.state = 'RUNNING',
    job.attempts = coalesce(toIntegerOrNull(job.attempts), 0) + 1,
    job.due_at = now + duration({milliseconds: $lease_ms})
SET counter.busy_until = job.due_at
RETURN properties(job) AS job
