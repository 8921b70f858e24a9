// Each agent's and its users' memories that were never sent themselves, but have a text or a source that was.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Agent {id: id})-[:HAS_USER*0..1]->()-[:REMEMBERS]->(memory:Memory)
  WHERE memory.deleted_at IS NULL AND NOT EXISTS { (memory)-[:INJECTED_IN]->() } AND (
    EXISTS { (memory)<-[:DERIVED_FROM|HARVESTED_FROM]-()-[:INJECTED_IN]->() } OR EXISTS {
      (memory)-[source:EXTRACTED_AT]->()-[:HAS_MESSAGE]->(message)-[:INJECTED_IN]->() WHERE message.id = source.message_id
    }
  )
  RETURN memory.id
} AS ids
