// Extends the lease of an attempt that still holds it.
MATCH (job:Job {id: $id})
MATCH (counter:Counter {owner_id: job.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH job, counter
WHERE job.state = 'RUNNING' AND job.attempts = $attempts
SET job.due_at = datetime.realtime() + duration({milliseconds: $lease_ms})
SET counter.busy_until = job.due_at
