// For each user and kind of memory, how many rows are active and in force, and how many there are.
UNWIND $ids AS id
WITH [(:User {id: id})-[:REMEMBERS]->(memory:Memory) WHERE memory.deleted_at IS NULL | memory] AS memories
WITH memories, [
  memory IN memories WHERE memory.status = 'ACTIVE' AND coalesce(memory.review_state, 'RELEASED') = 'RELEASED'
] AS active
RETURN [kind IN $kinds | [
  kind,
  size([memory IN active WHERE memory.kind = kind]),
  size([memory IN memories WHERE memory.kind = kind])
]] AS counts
