// Records how an attempt ended, frees the lane and gives the place of its next job. No row: the lease was lost.
// A job in the queue of uses, whose places begin with 2, did not hold the lane, and wakes only its own kind.
MATCH (job:Job {id: $id})
MATCH (counter:Counter {owner_id: job.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH job, counter, datetime.realtime() AS now, job.place < '2' AS held_lane
WHERE job.state = 'RUNNING' AND job.attempts = $attempts
SET job += $result,
    job.due_at = CASE WHEN $retry_ms IS NOT NULL THEN now + duration({milliseconds: $retry_ms}) END,
    counter.busy_until = CASE WHEN NOT held_lane THEN counter.busy_until END
FOREACH (properties IN $events | CREATE (event:Event) SET event = properties, event.written_at = datetime.realtime())
WITH counter, now, CASE WHEN held_lane THEN ['0', '2'] ELSE ['2', '3'] END AS places
RETURN COLLECT {
  MATCH (next:Job)
  WHERE next.owner_id = counter.owner_id AND next.place > places[0] AND next.place < places[1] AND next.due_at <= now
  RETURN next.place ORDER BY next.owner_id, next.place LIMIT 1
} AS next
