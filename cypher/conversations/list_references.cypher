// A page of each session's references, in the order they were first reported.
UNWIND $ids AS id
RETURN id, COUNT { (:Reference {session_id: id}) } AS total, COLLECT {
  MATCH (reference:Reference {session_id: id})
  WHERE reference.id > coalesce($after[0], '') AND reference.id < coalesce($before[0], '~')
  RETURN [[reference.id], properties(reference)] ORDER BY reference.id ASC LIMIT $limit
} AS rows
