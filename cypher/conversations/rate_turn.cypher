// Sets or removes a turn's rating. Sending the same one again keeps its time. No row: the turn has been erased.
MATCH (turn:Turn {id: $id})
MATCH (counter:Counter {owner_id: turn.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH turn, counter WHERE counter.erased IS NULL
WITH turn, CASE WHEN $rating IS NULL THEN null WHEN turn.rating = $rating THEN turn.rated_at ELSE $now END AS rated_at
SET turn.rating = $rating, turn.rating_comment = $comment, turn.rated_at = rated_at
FOREACH (message IN [(turn)-[:HAS_MESSAGE]->(each) | each] |
  CREATE (:SearchUpdate {id: 'update_' + message.id, agent_id: message.agent_id, item_id: message.id})
)
RETURN properties(turn) AS turn
