// For each prompt's items, the memories that its texts were written from, or that came from its excerpts' messages.
UNWIND $prompts AS item_ids
RETURN COLLECT {
  UNWIND item_ids AS item_id
  MATCH (item:Item {id: item_id})
  UNWIND [(item)-[:DERIVED_FROM|HARVESTED_FROM]->(memory:Memory) | memory.id] + [
    (item)<-[:HAS_MESSAGE]-()<-[source:EXTRACTED_AT]-(memory) WHERE source.message_id = item_id | memory.id
  ] AS id
  RETURN DISTINCT id ORDER BY id
} AS ids
