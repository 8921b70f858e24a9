// A page of the turns, sessions or users that received any of these carriers of a memory.
WITH COLLECT {
  UNWIND $carriers AS carrier
  MATCH (:Item {id: carrier[0]})-[edge:INJECTED_IN]->(turn) WHERE coalesce(edge.revision = carrier[1], true)
  MATCH (session:Session)-[:HAS_TURN]->(turn) WHERE session.mode IN $modes
  WITH carrier, turn, CASE $by WHEN 'turn' THEN turn.id WHEN 'session' THEN session.id ELSE session.user_id END AS id
  WITH carrier, turn, id WHERE id IS NOT NULL ORDER BY carrier[2], carrier[0]
  WITH id, collect(DISTINCT turn) AS turns, collect(DISTINCT carrier[2]) AS revisions, collect(DISTINCT carrier[0]) AS through
  RETURN {id: id, turns: turns, revisions: revisions, through_ids: through}
} AS groups
UNWIND $ids AS id
RETURN id, size(groups) AS total, COLLECT {
  UNWIND groups AS each
  WITH each WHERE each.id > coalesce($after[0], '') AND each.id < coalesce($before[0], '~')
  WITH each ORDER BY each.id ASC LIMIT $limit
  UNWIND each.turns AS turn
  WITH each.id AS key, each.revisions AS revisions, each.through_ids AS through,
    count(turn) AS turns, min(turn.at) AS first_at, max(turn.at) AS last_at
  RETURN [[key], {
    id: key, revisions: revisions, through_ids: through, turn_count: turns, first_at: first_at, last_at: last_at
  }] ORDER BY key ASC
} AS rows
