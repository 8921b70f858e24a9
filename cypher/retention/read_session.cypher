// Whether a job has yet to work on a session, and what keeps parts of it: quotes, notes, summaries and references.
MATCH (session:Session {id: $id})
WITH session, [(session)-[:HAS_TURN]->(turn) | turn] AS turns
RETURN EXISTS {
    UNWIND [session] + turns AS subject
    MATCH (job:Job {subject_id: subject.id}) WHERE job.place IS NOT NULL
  } AS busy,
  COLLECT {
    UNWIND turns AS turn
    MATCH (turn)<-[quote:EXTRACTED_AT|CLOSED_AT]-()
    RETURN [quote.message_id, quote.start, quote.end]
  } AS quotes,
  [turn IN turns WHERE EXISTS { (turn)<-[:ANNOTATES]-() } | turn.id] AS noted_ids,
  [(session)<-[:DERIVED_FROM]-(summary:SessionSummary) | summary.id]
    + COLLECT { MATCH (reference:Reference {session_id: $id}) RETURN reference.id } AS item_ids
