// Writes the event of a commitment that has fallen due, once.
MATCH (promise:Commitment {id: $id})
MATCH (counter:Counter {owner_id: promise.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH promise WHERE promise.announce_at <= $now
REMOVE promise.announce_at
WITH promise WHERE promise.deleted_at IS NULL
CREATE (:Event {
  id: $event_id, agent_id: promise.agent_id, owner_id: promise.owner_id, kind: 'COMMITMENT_DUE', subject_id: promise.id,
  at: $now, written_at: datetime.realtime()
})
