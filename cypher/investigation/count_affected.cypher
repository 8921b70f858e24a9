// For each impact, how many turns, sessions and users received any of its carriers.
UNWIND $impacts AS impact
CALL (impact) {
  UNWIND impact.carriers AS carrier
  WITH carrier[0] AS item_id, collect(coalesce(carrier[1], 0)) AS revisions
  MATCH (:Item {id: item_id})-[edge:INJECTED_IN]->(turn) WHERE coalesce(edge.revision, 0) IN revisions
  WITH DISTINCT turn
  WITH turn.session_id AS session_id, count(*) AS turns
  MATCH (session:Session {id: session_id}) WHERE session.mode IN impact.modes
  RETURN sum(turns) AS turn_count, count(*) AS session_count, count(DISTINCT session.user_id) AS user_count
}
RETURN turn_count, session_count, user_count
