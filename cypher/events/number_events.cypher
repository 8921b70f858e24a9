// Gives an agent's waiting events their places in its feed. The lock also waits out another process that is doing so.
// Only events from before `now` are taken, or the scan could pass one of an owner's events and meet their next.
// Numbers begin at the time, so that a restored store never gives out one that a consumer has seen.
MATCH (counter:Counter {owner_id: $agent_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter, datetime.realtime() AS now
WITH counter, COLLECT {
  MATCH (event:Event) WHERE event.agent_id = $agent_id AND event.written_at < now
  RETURN event ORDER BY event.agent_id, event.written_at, event.id LIMIT $limit
} AS events, CASE WHEN counter.last_event > now.epochMillis * 1000 THEN counter.last_event ELSE now.epochMillis * 1000 END AS base
FOREACH (place IN range(1, size(events)) |
  FOREACH (event IN [events[place - 1]] | SET event.number = base + place, event.written_at = null)
)
FOREACH (once IN events[..1] |
  SET counter.last_event = base + size(events), counter.event_count = coalesce(counter.event_count, 0) + size(events)
)
RETURN size(events) AS numbered, coalesce(counter.last_event, 0) AS last, coalesce(counter.last_dropped_event, 0) AS last_dropped
