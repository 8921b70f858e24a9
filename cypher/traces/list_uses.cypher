// A page of each item's uses, in the order of their turns. Ordering by both indexed columns lets the index do the sorting.
UNWIND $ids AS id
MATCH (item:Item {id: id})
RETURN id, CASE
  WHEN $relation IS NULL THEN COUNT { (item)-[:USED_IN]->() }
  ELSE COUNT { (item)-[:USED_IN {relation: $relation}]->() }
END AS total, COLLECT {
  MATCH ()-[use:USED_IN]->()
  USING INDEX use:USED_IN(item_id, turn_id)
  WHERE use.item_id = id AND use.turn_id > coalesce($after[0], '') AND use.turn_id < coalesce($before[0], '~')
    AND coalesce(use.relation = $relation, true)
  RETURN [[use.turn_id], properties(use)] ORDER BY use.item_id ASC, use.turn_id ASC LIMIT $limit
} AS rows
