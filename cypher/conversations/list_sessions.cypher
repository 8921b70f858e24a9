// A page of each user's sessions in these modes and channels, by number, deleted ones aside.
UNWIND $ids AS id
RETURN id, COUNT {
  (:User {id: id})-[:HAS_SESSION]->(session)
  WHERE session.deleted_at IS NULL AND session.mode IN $modes AND coalesce(session.channel IN $channels, true)
} AS total, COLLECT {
  MATCH (session:Session)
  WHERE session.user_id = id
    AND session.deleted_at IS NULL AND session.mode IN $modes AND coalesce(session.channel IN $channels, true)
    AND session.number > coalesce($after[0], 0) AND session.number < coalesce($before[0], 2147483647)
  RETURN [[session.number], properties(session)] ORDER BY session.user_id ASC, session.number ASC LIMIT $limit
} AS rows
