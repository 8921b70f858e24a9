// For each memory, the id and metadata of the sessions that it was said in and that have any, in the order said.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Memory {id: id})-[source:EXTRACTED_AT]->()<-[:HAS_TURN]-(session)
  WHERE session.metadata_json IS NOT NULL AND source.replaced IS NULL
  RETURN [session.id, session.metadata_json] ORDER BY source.said_at, source.message_id
} AS sessions
