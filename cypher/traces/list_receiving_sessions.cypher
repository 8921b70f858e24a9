// A page of the sessions that received each item, oldest first, with how many of their turns did.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (:Item {id: id})-[edge:INJECTED_IN]->(turn)
  WITH turn.session_id AS session_id, count(DISTINCT turn) AS turns, collect(DISTINCT edge.revision) AS revisions
  RETURN {session_id: session_id, turn_count: turns, revisions: revisions} ORDER BY session_id ASC
} AS groups
RETURN id, size(groups) AS total, [
  each IN groups WHERE each.session_id > coalesce($after[0], '') AND each.session_id < coalesce($before[0], '~')
  | [[each.session_id], each]
][..$limit] AS rows
