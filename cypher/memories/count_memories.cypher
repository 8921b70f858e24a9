// For each user and kind of memory, how many rows are active and in force, and how many there are.
UNWIND $wanted AS each
WITH each[0] AS id, each[1] AS now
WITH now, [(:User {id: id})-[:REMEMBERS]->(memory:Memory) WHERE memory.deleted_at IS NULL | memory] AS memories
WITH memories, [
  memory IN memories WHERE memory.status = 'ACTIVE' AND coalesce(memory.review_state, 'RELEASED') = 'RELEASED'
    AND coalesce(memory.expires_at > now, true)
] AS active
RETURN [kind IN $kinds | [
  kind,
  size([memory IN active WHERE memory.kind = kind]),
  size([memory IN memories WHERE memory.kind = kind])
]] AS counts
