// A page of each agent's notes whose text and better reply match every pattern, oldest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (note:Note)
  WHERE note.agent_id = id AND note.id > '' AND all(pattern IN $patterns WHERE
    any(text IN [note.text, note.better_reply] WHERE normalize(text, NFKD) =~ pattern)
  )
  RETURN note ORDER BY note.id ASC
} AS notes
RETURN id, size(notes) AS total, [
  note IN [each IN notes WHERE coalesce($after[0], '') < each.id < coalesce($before[0], '~')][..$limit]
  | [[note.id], properties(note)]
] AS rows
