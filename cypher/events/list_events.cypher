// A page of each agent's events, as far as they were numbered when `$last` was read.
UNWIND $ids AS id
MATCH (counter:Counter {owner_id: id})
RETURN id, coalesce(counter.event_count, 0) AS total, COLLECT {
  MATCH (event:Event)
  WHERE event.agent_id = id AND event.number > coalesce($after[0], 0) AND event.number <= $last
    AND event.number < coalesce($before[0], $last + 1)
  RETURN [[event.number], properties(event)] ORDER BY event.agent_id ASC, event.number ASC LIMIT $limit
} AS rows
