// A page of one kind of memory as it stood at each session's snapshot, or as it stands if there is none yet.
// A row that was added to the session afterwards is shown as it stands.
UNWIND $ids AS id
MATCH (user:User)-[:HAS_SESSION]->(session:Session {id: id})
WITH id, COLLECT {
  MATCH (user)-[:REMEMBERS]->(memory:Memory {kind: $kind})-[:HAS_CHANGE]->(change)
  WITH memory, change ORDER BY change.counter, change.id
  WITH memory, collect(change) AS changes
  WITH memory, changes, [each IN changes WHERE coalesce(each.counter <= session.snapshot_counter, true)] AS earlier
  WITH memory, coalesce(last(earlier), CASE WHEN id IN [each IN changes | each.session_id] THEN last(changes) END) AS stood
  WHERE stood.status <> 'CONTRADICTED' AND stood.deleted_at IS NULL
    AND coalesce(stood.review_state, 'RELEASED') = 'RELEASED'
  RETURN {memory: memory, stood: stood} ORDER BY memory.id ASC
} AS entries
RETURN id, size(entries) AS total, COLLECT {
  UNWIND [
    each IN entries WHERE each.memory.id > coalesce($after[0], '') AND each.memory.id < coalesce($before[0], '~')
  ][..$limit] AS entry
  WITH entry.memory AS memory, entry.stood AS stood
  RETURN [[memory.id], {
    memory: properties(memory), revision: stood.revision, status: stood.status, state: stood.state,
    text: head([(memory)-[:HAS_REVISION]->(revision {number: stood.revision}) | revision.text]),
    essential: coalesce(stood.essential, false), is_new: coalesce(stood.session_id = id, false)
  }]
} AS rows
