// A session, and whether any of its turns is still to be extracted from.
MATCH (session:Session {id: $id})
RETURN properties(session) AS session, EXISTS {
  MATCH (session)-[:HAS_TURN]->(turn)
  MATCH (job:Job {subject_id: turn.id}) WHERE job.place IS NOT NULL
} AS extracting
