// A page of one session's turns that received each item.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (:Session {id: $session_id})-[:HAS_TURN]->(turn)
  MATCH ()-[edge:INJECTED_IN {item_id: id, turn_id: turn.id}]->()
  USING INDEX edge:INJECTED_IN(item_id, turn_id)
  RETURN edge
} AS edges
RETURN id, size(edges) AS total, COLLECT {
  UNWIND edges AS edge
  WITH edge, [edge.turn_id, coalesce(edge.revision, 0)] AS key
  WHERE ($after IS NULL OR key > $after) AND ($before IS NULL OR key < $before)
  WITH edge, key ORDER BY key ASC LIMIT $limit
  MATCH (part:Part {id: edge.part_id})
  RETURN [key, edge {.*, label: part.prefix, text: part.text}] ORDER BY key ASC
} AS rows
