// The words in which each memory was first said. Those of a replaced turn count only if it has no others.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Memory {id: id})-[source:EXTRACTED_AT]->()
  WITH source ORDER BY source.replaced IS NOT NULL, source.said_at, source.message_id, source.start LIMIT 1
  MATCH (message:Message {id: source.message_id})
  RETURN [message {.*, vectors: null}, source.start, source.end]
} AS sources
