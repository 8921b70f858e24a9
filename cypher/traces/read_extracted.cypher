// The memories that each turn is a source of.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Turn {id: id})<-[:EXTRACTED_AT]-(memory)
  WITH DISTINCT memory
  RETURN properties(memory) ORDER BY memory.id
} AS memories
