// Extends the lease of an attempt that still holds it, and of its lane unless it is in the queue of uses.
MATCH (job:Job {id: $id})
MATCH (counter:Counter {owner_id: job.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH job, counter
WHERE job.state = 'RUNNING' AND job.attempts = $attempts
SET job.due_at = datetime.realtime() + duration({milliseconds: $lease_ms})
SET counter.busy_until = CASE WHEN job.place < '2' THEN job.due_at ELSE counter.busy_until END
