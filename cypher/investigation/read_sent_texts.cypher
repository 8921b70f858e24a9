// Each wording in which each item has been sent.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Item {id: id})-[edge:INJECTED_IN]->()
  UNWIND [edge.part_id] + coalesce(edge.other_part_ids, []) AS part_id
  WITH DISTINCT part_id, edge.revision AS revision
  MATCH (part:Part {id: part_id})
  RETURN [part_id, revision, part.text]
} AS texts
