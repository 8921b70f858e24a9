// Drops old events from the front of an agent's feed, but for those that an enabled webhook has yet to deliver.
MATCH (counter:Counter {owner_id: $agent_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter
CALL (counter) {
  OPTIONAL MATCH (hook:Webhook) WHERE hook.id > '' AND hook.agent_id = $agent_id AND hook.due_at IS NOT NULL
  RETURN coalesce(min(hook.position), counter.last_event) AS delivered
}
MATCH (event:Event) WHERE event.agent_id = $agent_id AND 0 < event.number <= delivered
WITH counter, event ORDER BY event.agent_id, event.number LIMIT $limit
WITH counter, event, event.number AS number WHERE event.at <= $before
DELETE event
WITH counter, count(*) AS dropped, max(number) AS last
SET counter.event_count = counter.event_count - dropped,
    counter.last_dropped_event = CASE WHEN counter.last_dropped_event > last THEN counter.last_dropped_event ELSE last END
RETURN dropped
