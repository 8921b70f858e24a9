// The words that last closed each commitment.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Commitment {id: id})-[source:CLOSED_AT]->() WHERE source.replaced IS NULL
  MATCH (message:Message {id: source.message_id})
  RETURN [message {.*, vectors: null}, source.start, source.end] ORDER BY source.said_at DESC LIMIT 1
} AS closings
