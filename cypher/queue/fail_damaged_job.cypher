// Fails a job that was just leased and cannot be read, and frees its lane if it held it.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.busy_until = CASE WHEN $place >= '2' THEN counter.busy_until END
WITH counter
MATCH (job:Job {owner_id: $owner_id, place: $place})
SET job += {
  state: 'FAILED', failed_at: $now, place: null, due_at: null,
  error: 'Its record is damaged, or was written by a later Rastro.'
}
CREATE (:Event {
  id: $event_id, agent_id: counter.agent_id, owner_id: $owner_id, kind: 'JOB_FAILED', subject_id: coalesce(job.id, ''),
  at: $now, written_at: datetime.realtime()
})
