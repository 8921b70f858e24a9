// A page of each agent's and its users' facts and commitments, by some measure, the highest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (:Agent {id: id})-[:HAS_USER*0..1]->()-[:REMEMBERS]->(memory:Memory)
  WHERE memory.kind <> 'TRAJECTORY' AND memory.erasure_id IS NULL
  WITH memory, COUNT { (memory)-[:INJECTED_IN]->() } AS injections,
    memory.deleted_at IS NULL AND memory.status <> 'CONTRADICTED' AS standing
  WITH memory, CASE $measure
    WHEN 'injections' THEN CASE WHEN injections > 0 THEN injections END
    WHEN 'never_injected' THEN CASE WHEN standing AND injections = 0 THEN 0 END
    WHEN 'corrections' THEN nullIf(COUNT {
      (memory)-[:HAS_CHANGE]->(change) WHERE change.kind IN ['EDITED', 'DELETED', 'REINSTATED']
    }, 0)
    WHEN 'days_overdue' THEN CASE
      WHEN standing AND memory.state = 'OPEN' AND memory.due_at < $now THEN duration.inDays(memory.due_at, $now).days
    END
  END AS times
  WHERE times IS NOT NULL
  RETURN {key: [-times, memory.id], memory: memory}
} AS ranked
RETURN id, size(ranked) AS total, COLLECT {
  UNWIND ranked AS each
  WITH each.key AS key, each.memory AS memory
  WHERE ($after IS NULL OR key > $after) AND ($before IS NULL OR key < $before)
  WITH key, memory ORDER BY key ASC LIMIT $limit
  RETURN [key, [properties(memory), -key[0]]]
} AS rows
