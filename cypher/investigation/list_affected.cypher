// A page of the turns, sessions or users that received these carriers of a memory, the nearest at one of the distances.
WITH COLLECT {
  UNWIND $carriers AS carrier
  MATCH (:Item {id: carrier[0]})-[edge:INJECTED_IN]->(turn) WHERE coalesce(edge.revision = carrier[1], true)
    AND (carrier[3] IS NULL OR carrier[3] IN [edge.part_id] + coalesce(edge.other_part_ids, []))
  WITH turn, min(carrier[4]) AS distance, collect(carrier) AS carriers
  WHERE distance IN $distances AND (NOT $only_used OR any(each IN carriers WHERE each[4] <= $says_within
    AND EXISTS { (turn)<-[:USED_IN {item_id: each[0], relation: 'DRAWS_ON'}]-() }))
  MATCH (session:Session)-[:HAS_TURN]->(turn) WHERE session.mode IN $modes
  UNWIND [each IN carriers WHERE each[4] IN $distances] AS carrier
  WITH carrier, turn, CASE $by WHEN 'turn' THEN turn.id WHEN 'session' THEN session.id ELSE session.user_id END AS id
  WITH carrier, turn, id WHERE id IS NOT NULL ORDER BY carrier[2], carrier[0]
  WITH id, collect(DISTINCT turn) AS turns, collect(DISTINCT carrier[2]) AS revisions, collect(DISTINCT carrier[0]) AS through
  RETURN {id: id, turns: turns, revisions: revisions, through_ids: through} ORDER BY id ASC
} AS groups
WITH size(groups) AS total,
  [each IN groups WHERE each.id > coalesce($after[0], '') AND each.id < coalesce($before[0], '~')][..$limit] AS page
UNWIND $ids AS id
RETURN id, total, [each IN page | [[each.id], {
  id: each.id, revisions: each.revisions, through_ids: each.through_ids, turn_count: size(each.turns),
  first_at: reduce(at = head(each.turns).at, turn IN each.turns | CASE WHEN turn.at < at THEN turn.at ELSE at END),
  last_at: reduce(at = head(each.turns).at, turn IN each.turns | CASE WHEN turn.at > at THEN turn.at ELSE at END)
}]] AS rows
