// Those of these items that are the agent's, are not deleted, and pass a search's filter.
MATCH (item:Item) WHERE item.id IN $ids AND item.agent_id = $agent_id AND item.deleted_at IS NULL
OPTIONAL MATCH (session)-[:HAS_TURN]->(turn)-[:HAS_MESSAGE]->(item)
WITH item, session, turn, coalesce(item.at, item.learned_at) AS at
WHERE session.deleted_at IS NULL
  AND ($since IS NULL OR [at.epochSeconds, at.nanosecond] >= $since)
  AND ($until IS NULL OR [at.epochSeconds, at.nanosecond] < $until)
  AND ($rating IS NULL OR turn.rating = $rating)
  AND ($used_id IS NULL OR $used_id IN [(turn)<-[:USED_IN]-(used) | used.id])
RETURN properties(item) AS item
