// Drops old events from the front of an agent's feed, but for those that an enabled webhook has yet to deliver.
// It stops at the first that is not old, since a long erasure's events are dated from its start.
MATCH (counter:Counter {owner_id: $agent_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter
CALL (counter) {
  OPTIONAL MATCH (hook:Webhook) WHERE hook.id > '' AND hook.agent_id = $agent_id AND hook.due_at IS NOT NULL
  RETURN coalesce(min(hook.position), counter.last_event) AS delivered
}
WITH counter, COLLECT {
  MATCH (event:Event) WHERE event.agent_id = $agent_id AND 0 < event.number <= delivered
  RETURN event ORDER BY event.agent_id, event.number LIMIT $limit
} AS front
WITH counter, front, [place IN range(0, size(front) - 1) WHERE front[place].at > $before] AS recent
WITH counter, front[..coalesce(recent[0], size(front))] AS old
WITH counter, old, size(old) AS dropped, old[-1].number AS last WHERE dropped > 0
SET counter.event_count = counter.event_count - dropped,
    counter.last_dropped_event = CASE WHEN counter.last_dropped_event > last THEN counter.last_dropped_event ELSE last END
FOREACH (event IN old | DELETE event)
RETURN dropped
