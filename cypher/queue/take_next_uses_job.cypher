// Leases an owner's first due job in the queue of uses, whose places begin with 2. It leaves their lane free.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH datetime.realtime() AS now
MATCH (job:Job) WHERE job.owner_id = $owner_id AND job.place STARTS WITH '2' AND job.due_at <= now
WITH job, now ORDER BY job.owner_id, job.place LIMIT 1
SET job.state = 'RUNNING',
    job.attempts = coalesce(toIntegerOrNull(job.attempts), 0) + 1,
    job.due_at = now + duration({milliseconds: $lease_ms})
RETURN properties(job) AS job
