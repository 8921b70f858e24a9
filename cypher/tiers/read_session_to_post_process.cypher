// A session, and whether any of its turns is still to be extracted from. A revisit may wait behind a long import.
MATCH (session:Session {id: $id})
RETURN properties(session) AS session, EXISTS {
  MATCH (session)-[:HAS_TURN]->(turn)
  MATCH (job:Job {subject_id: turn.id, kind: 'EXTRACTION'})
  WHERE job.place IS NOT NULL AND NOT coalesce(job.revisits, false)
} AS extracting
