// A page of each agent's notes, oldest first.
UNWIND $ids AS id
RETURN id, COUNT { MATCH (note:Note) WHERE note.agent_id = id AND note.id > '' } AS total, COLLECT {
  MATCH (note:Note)
  WHERE note.agent_id = id AND note.id > coalesce($after[0], '') AND note.id < coalesce($before[0], '~')
  RETURN [[note.id], properties(note)] ORDER BY note.agent_id ASC, note.id ASC LIMIT $limit
} AS rows
