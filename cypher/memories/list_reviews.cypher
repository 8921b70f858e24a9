// A page of each agent's texts in these states of review, oldest first.
UNWIND $ids AS id
RETURN id, COUNT { MATCH (item:Item {agent_id: id}) WHERE item.review_state IN $states } AS total, COLLECT {
  MATCH (item:Item {agent_id: id}) WHERE item.review_state IN $states
  WITH item, split(item.id, '_')[1] AS age
  WHERE age > coalesce($after[0], '') AND age < coalesce($before[0], '~')
  WITH item, age ORDER BY age ASC LIMIT $limit
  RETURN [[age], properties(item)]
} AS rows
