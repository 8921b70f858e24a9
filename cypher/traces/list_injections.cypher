// A page of the turns that received each item. Ordering by both indexed columns lets the index do the sorting.
UNWIND $ids AS id
MATCH (item:Item {id: id})
RETURN id, COUNT { (item)-[:INJECTED_IN]->() } AS total, COLLECT {
  MATCH ()-[edge:INJECTED_IN]->()
  USING INDEX edge:INJECTED_IN(item_id, turn_id)
  WHERE edge.item_id = id AND edge.turn_id >= coalesce($after[0], '') AND edge.turn_id <= coalesce($before[0], '~')
  WITH edge, [edge.turn_id, coalesce(edge.revision, 0)] AS key
  WHERE ($after IS NULL OR key > $after) AND ($before IS NULL OR key < $before)
  WITH edge, key ORDER BY edge.item_id ASC, edge.turn_id ASC, key[1] ASC LIMIT $limit
  MATCH (part:Part {id: edge.part_id})
  RETURN [key, edge {.*, label: part.prefix, text: part.text}] ORDER BY key ASC
} AS rows
