// A page of each user's turns in these modes, session by session in the order they began, deleted sessions aside.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (:User {id: id})-[:HAS_SESSION]->(session) WHERE session.deleted_at IS NULL AND session.turn_count > 0
    AND session.mode IN $modes
  RETURN session
} AS sessions
RETURN id, reduce(total = 0, session IN sessions | total + session.turn_count) AS total, COLLECT {
  UNWIND sessions AS session
  WITH session, [session.started_at.epochMillis, session.number] AS place
  WHERE ($after IS NULL OR place + session.turn_count > $after) AND ($before IS NULL OR place + 1 < $before)
  WITH session, place ORDER BY place ASC LIMIT $limit
  CALL (session, place) {
    MATCH (turn:Turn)
    WHERE turn.session_id = session.id
      AND turn.index > CASE WHEN place = $after[..2] THEN $after[2] ELSE 0 END
      AND turn.index < CASE WHEN place = $before[..2] THEN $before[2] ELSE 2147483647 END
    RETURN turn ORDER BY turn.session_id ASC, turn.index ASC LIMIT $limit
  }
  WITH turn, place + turn.index AS key ORDER BY key ASC LIMIT $limit
  RETURN [key, properties(turn)]
} AS rows
