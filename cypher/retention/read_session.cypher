// Whether a job has yet to work on a session, and what keeps parts of it: quotes, notes, summaries and references.
// A request to forget is quoted by the change that it made, and not by an edge.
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
  } + COLLECT {
    WITH COLLECT { UNWIND turns AS turn MATCH (turn)-[:HAS_MESSAGE]->(message) RETURN message.id } AS message_ids
    MATCH (change:Change)
    WHERE change.owner_id = session.owner_id AND change.counter >= 0 AND change.reason_message_id IN message_ids
    RETURN [change.reason_message_id, change.reason_start, change.reason_end]
  } AS quotes,
  [turn IN turns WHERE EXISTS { (turn)<-[:ANNOTATES]-() } | turn.id] AS noted_ids,
  [(session)<-[:DERIVED_FROM]-(summary:SessionSummary) | summary.id]
    + COLLECT { MATCH (reference:Reference {session_id: $id}) RETURN reference.id } AS item_ids
