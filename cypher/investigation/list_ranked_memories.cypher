// A page of each agent's and its users' facts and commitments, by some measure, the highest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (:Agent {id: id})-[:HAS_USER*0..1]->()-[:REMEMBERS]->(memory:Memory)
  WHERE memory.kind <> 'TRAJECTORY' AND memory.erasure_id IS NULL
  WITH memory, COUNT { (memory)-[:INJECTED_IN]->() } + coalesce(memory.expired_injection_count, 0) AS injections,
    memory.deleted_at IS NULL AND memory.status <> 'CONTRADICTED' AND coalesce(memory.expires_at > $now, true)
      AND coalesce(memory.review_state, 'RELEASED') = 'RELEASED' AS in_force,
    coalesce(memory.expired_inside, memory.id IN $inside_ids) AS inside
  WITH memory, CASE $measure
    WHEN 'injections' THEN CASE WHEN injections > 0 THEN injections END
    WHEN 'never_injected' THEN CASE WHEN in_force AND injections = 0 THEN 0 END
    WHEN 'only_inside' THEN CASE WHEN in_force AND injections = 0 AND inside THEN 0 END
    WHEN 'never_sent' THEN CASE WHEN in_force AND injections = 0 AND NOT inside THEN 0 END
    WHEN 'corrections' THEN nullIf(COUNT {
      (memory)-[:HAS_CHANGE]->(change) WHERE change.kind IN ['EDITED', 'DELETED', 'REINSTATED']
    }, 0)
    WHEN 'days_overdue' THEN CASE
      WHEN in_force AND memory.state = 'OPEN' AND memory.due_at < $now THEN duration.inDays(memory.due_at, $now).days
    END
  END AS times
  WHERE times IS NOT NULL
  WITH memory, [-times, memory.id] AS key
  RETURN {key: key, memory: memory} ORDER BY key ASC
} AS ranked
RETURN id, size(ranked) AS total, [
  row IN [each IN ranked WHERE ($after IS NULL OR each.key > $after) AND ($before IS NULL OR each.key < $before)][..$limit]
  | [row.key, [properties(row.memory), -row.key[0]]]
] AS rows
