// A page of each user's or agent's memories of one kind, oldest first.
UNWIND $ids AS id
OPTIONAL MATCH (user:User {id: id})
OPTIONAL MATCH (agent:Agent {id: id})
WITH id, coalesce(user, agent) AS owner
WITH id, COLLECT {
  MATCH (owner)-[:REMEMBERS]->(memory:Memory {kind: $kind})
  WHERE (memory.deleted_at IS NOT NULL) = $deleted AND memory.erasure_id IS NULL AND memory.merged_into_id IS NULL
    AND ($text IS NULL OR memory.folded_text CONTAINS $text)
    AND ($tag IS NULL OR $tag IN memory.tags)
    AND ($essential IS NULL OR coalesce(memory.essential, false) = $essential)
    AND ($only_ids IS NULL OR memory.id IN $only_ids)
    AND ($status IS NULL OR memory.status IN $status)
    AND ($provenance IS NULL OR memory.provenance IN $provenance)
    AND ($state IS NULL OR memory.state IN $state)
  RETURN memory ORDER BY memory.id ASC
} AS memories
RETURN id, size(memories) AS total, [
  memory IN [each IN memories WHERE coalesce($after[0], '') < each.id < coalesce($before[0], '~')][..$limit]
  | [[memory.id], properties(memory)]
] AS rows
