// For each impact, how many turns, sessions and users received its carriers, the nearest at one of its distances.
UNWIND $impacts AS impact
CALL (impact) {
  UNWIND impact.carriers AS carrier
  WITH carrier[0] AS item_id, collect(carrier) AS carriers
  MATCH (:Item {id: item_id})-[edge:INJECTED_IN]->(turn)
  UNWIND carriers AS carrier
  WITH turn, carrier WHERE coalesce(edge.revision = carrier[1], true)
    AND (carrier[3] IS NULL OR carrier[3] IN [edge.part_id] + coalesce(edge.other_part_ids, []))
  WITH turn, min(carrier[4]) AS distance, collect(CASE WHEN impact.only_used THEN carrier END) AS carriers
  WHERE distance IN impact.distances AND (NOT impact.only_used OR any(each IN carriers WHERE each[4] <= impact.says_within
    AND EXISTS { (turn)<-[:USED_IN {item_id: each[0], relation: 'DRAWS_ON'}]-() }))
  WITH turn.session_id AS session_id, count(*) AS turns
  MATCH (session:Session {id: session_id}) WHERE session.mode IN impact.modes
  RETURN sum(turns) AS turn_count, count(*) AS session_count, count(DISTINCT session.user_id) AS user_count
}
RETURN turn_count, session_count, user_count
