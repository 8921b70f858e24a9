// The memories that each turn is a source of, each with the revision that it said and whether it was known already.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Turn {id: id})<-[source:EXTRACTED_AT]-(memory)
  WITH memory, min([source.message_id, source.start]) AS place, min(source.said_at) AS said_at
  MATCH (memory)-[:HAS_REVISION]->(revision) WHERE revision.number = 1 OR revision.at <= said_at
  WITH memory, place, said_at, revision ORDER BY revision.number
  WITH memory, place, said_at, collect(revision) AS revisions
  RETURN [
    properties(memory), properties(revisions[-1]),
    revisions[0].provenance = 'BUILDER_AUTHORED' OR EXISTS {
      (memory)-[other:EXTRACTED_AT]->()
      WHERE other.replaced IS NULL AND other.turn_id <> id AND [other.said_at, other.message_id] < [said_at, place[0]]
    }
  ] ORDER BY place, memory.id
} AS learnings
