// The memories that each turn is a source of, in the order they were said.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Turn {id: id})<-[source:EXTRACTED_AT]-(memory)
  WITH memory, min([source.message_id, source.start]) AS place
  RETURN properties(memory) ORDER BY place, memory.id
} AS memories
