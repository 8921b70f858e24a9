// For each memory, the texts that were written from it and the words that it came from. Only a summary has a session.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Memory {id: id})<-[edge:DERIVED_FROM|HARVESTED_FROM]-(text)
  OPTIONAL MATCH (text)-[:HAS_REVISION]->(revision {number: edge.revision})
  RETURN {
    id: text.id, revision: edge.revision, at: coalesce(revision.at, text.created_at),
    writer: coalesce(revision.provenance, text.writer),
    session_id: CASE WHEN text:SessionSummary THEN text.session_id END
  } ORDER BY text.id
} AS texts, COLLECT {
  MATCH (:Memory {id: id})-[source:EXTRACTED_AT]->()-[:HAS_MESSAGE]->(message) WHERE message.id = source.message_id
  RETURN {
    message_id: message.id, session_id: source.session_id, at: source.said_at,
    quote: substring(message.text, source.start, source.end - source.start)
  } ORDER BY message.id
} AS sources
