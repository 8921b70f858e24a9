// Leases the first due job of a lane, unless another is running in it.
OPTIONAL MATCH (woken:Job {id: $id})
WITH coalesce($owner_id, woken.owner_id) AS owner_id
MATCH (counter:Counter {owner_id: owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter, datetime.realtime() AS now
WHERE counter.busy_until IS NULL OR counter.busy_until <= now
CALL (counter, now) {
  MATCH (job:Job)
  WHERE job.owner_id = counter.owner_id AND job.place > '' AND job.due_at <= now
  RETURN job ORDER BY job.owner_id, job.place LIMIT 1
}
SET job.state = 'RUNNING',
    job.attempts = job.attempts + 1,
    job.due_at = now + duration({milliseconds: $lease_ms})
SET counter.busy_until = job.due_at
RETURN properties(job) AS job
