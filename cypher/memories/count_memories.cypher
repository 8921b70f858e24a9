// For each user and kind of memory, how many rows are active and how many are not.
UNWIND $ids AS id
WITH [(:User {id: id})-[:REMEMBERS]->(memory:Memory) WHERE memory.deleted_at IS NULL | memory] AS memories
RETURN [kind IN $kinds | [
  kind,
  size([memory IN memories WHERE memory.kind = kind AND memory.status = 'ACTIVE']),
  size([memory IN memories WHERE memory.kind = kind AND memory.status <> 'ACTIVE'])
]] AS counts
