// A user's turns that have words from after a turn's opening message and have been extracted from, in order.
MATCH (:User {id: $opening.owner_id})-[:HAS_SESSION]->(session)
WHERE session.last_active_at >= $opening.at AND session.mode = 'LIVE' AND session.deleted_at IS NULL
MATCH (session)-[:HAS_TURN]->(turn)
WHERE turn.id <> $opening.turn_id AND coalesce(turn.id IN $among, true) AND turn.replaced_at IS NULL
  AND (turn.state = 'COMPLETED' OR session.ended_at IS NOT NULL) AND NOT coalesce(turn.channel, '') IN ['MCP', 'SEARCH']
  AND NOT EXISTS { MATCH (job:Job {subject_id: turn.id, kind: 'EXTRACTION'}) WHERE job.state <> 'DONE' }
WITH turn, [
  (turn)-[:HAS_MESSAGE]->(said)
  WHERE said.role <> 'TOOL' AND (said.at > $opening.at OR (said.at = $opening.at AND said.id > $opening.id))
  | said.text
] AS texts
WHERE texts <> []
RETURN turn.id AS id, texts,
  turn.session_id = $opening.session_id AND turn.index = $opening.turn_index + 1 AS is_next
ORDER BY turn.at, turn.id
