// A page of each memory's sources, in the order they were said.
UNWIND $ids AS id
MATCH (memory:Memory {id: id})
RETURN id, COUNT { (memory)-[:EXTRACTED_AT]->() } AS total, COLLECT {
  MATCH (memory)-[source:EXTRACTED_AT]->()
  WITH source, [source.said_at.epochMillis, source.message_id, source.start] AS key
  WHERE ($after IS NULL OR key > $after) AND ($before IS NULL OR key < $before)
  WITH source, key ORDER BY key ASC LIMIT $limit
  MATCH (message:Message {id: source.message_id})
  RETURN [key, [message {.*, vectors: null}, source.start, source.end]] ORDER BY key ASC
} AS rows
