// Adds messages, a manifest and its edges to a turn. No row: the session moved, something was withdrawn,
// or the position was cached and is out of date.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter, datetime.fromepoch($now[0], $now[1]) AS now
MATCH (session:Session {id: $session_id}), (agent_counter:Counter {owner_id: $agent_id})
WHERE session.event_count = $expected.event_count AND session.erasure_id IS NULL AND session.prompts_expired_at IS NULL
  AND (session.ended_at IS NOT NULL) = $expected.ended
  AND ($expected.state IS NULL OR EXISTS { (:Turn {id: $turn.id, state: $expected.state}) })
  AND ($expected.withdrawals IS NULL OR $expected.withdrawals = [counter.withdrawals, agent_counter.withdrawals])
  // A cached position knows no keys.
  AND NOT ($opens AND EXISTS { (:Turn {key: $turn.key}) })
  AND ($expected.cached IS NULL OR (
    $expected.cached.counters = [counter.changes, agent_counter.changes]
    AND NOT EXISTS {
      MATCH (user:User {id: $owner_id}) WHERE coalesce(user.time_zone, 'UTC') <> $expected.cached.zone
    }
  ))
SET counter.changes = counter.changes + 1, session += $head, session.last_active_at = now
MERGE (turn:Turn {id: $turn.id})
SET turn += $turn
FOREACH (once IN CASE WHEN $opens THEN [1] ELSE [] END |
  CREATE (session)-[:HAS_TURN]->(turn) SET turn.at = coalesce(turn.at, now)
)
FOREACH (properties IN $messages |
  CREATE (turn)-[:HAS_MESSAGE]->(message:Message:Item)
  SET message = properties, message.at = coalesce(properties.at, now), message.changed = counter.changes
  CREATE (:SearchUpdate {id: 'update_' + message.id, agent_id: message.agent_id, item_id: message.id})
)
FOREACH (properties IN $references |
  MERGE (reference:Item {id: properties.id})
  SET reference:Reference, reference = properties, reference.changed = counter.changes
  CREATE (turn)-[:REPORTED]->(reference)
)
FOREACH (properties IN $parts | CREATE (part:Part) SET part = properties, part.changed = counter.changes)
FOREACH (properties IN $manifests |
  CREATE (turn)-[:HAS_MANIFEST]->(manifest:Manifest)
  SET manifest = properties, manifest.at = now
)
FOREACH (properties IN $usage | CREATE (usage:Usage) SET usage = properties, usage.at = now)
FOREACH (properties IN $events | CREATE (event:Event) SET event = properties, event.written_at = datetime.realtime())
FOREACH (properties IN $jobs | CREATE (job:Job) SET job = properties, job.due_at = datetime.realtime())
// Each call of a tool loop puts the early extraction off, and the reply's own takes its place unless it has begun.
FOREACH (properties IN $early_jobs |
  MERGE (job:Job {key: properties.key}) ON CREATE SET job = properties
  FOREACH (once IN CASE job.state WHEN 'QUEUED' THEN [1] ELSE [] END |
    SET job.due_at = datetime.realtime() + duration({milliseconds: $tool_wait_ms})
  )
)
WITH counter, turn
CALL () {
  UNWIND CASE WHEN $jobs = [] THEN [] ELSE [$early_key] END AS key
  MATCH (job:Job {key: key}) WHERE job.state = 'QUEUED'
  DELETE job
}
CALL (turn) {
  UNWIND $edges AS properties
  MATCH (item:Item {id: properties.item_id})
  CREATE (item)-[edge:INJECTED_IN]->(turn)
  SET edge = properties
}
RETURN counter.changes AS changes, counter.withdrawals AS withdrawals
