// Deletes an erased user's latest session, and takes it off their count, so that it is not missed.
MATCH (session:Session {id: $id})
MATCH (counter:Counter {owner_id: session.owner_id, erased: true})
SET counter.sessions = session.number - 1
WITH session, [(session)-[:HAS_TURN]->(turn) | turn] AS turns
CALL (session, turns) {
  UNWIND [session] + turns AS subject
  MATCH (job:Job {subject_id: subject.id})
  SET job.subject_id = session.owner_id
}
CALL (turns) { UNWIND turns AS turn MATCH (turn)-[:HAS_MESSAGE|HAS_CLAIM|HAS_MANIFEST]->(own) DETACH DELETE own }
FOREACH (node IN turns + session | DETACH DELETE node)
