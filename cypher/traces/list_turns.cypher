// A page of each session's turns, by index.
UNWIND $ids AS id
MATCH (session:Session {id: id})
RETURN id, COUNT { (session)-[:HAS_TURN]->() } AS total, COLLECT {
  MATCH (turn:Turn)
  WHERE turn.session_id = id AND turn.index > coalesce($after[0], 0) AND turn.index < coalesce($before[0], 2147483647)
  RETURN [[turn.index], properties(turn)] ORDER BY turn.session_id ASC, turn.index ASC LIMIT $limit
} AS rows
