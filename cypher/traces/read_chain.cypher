// All that a session's chain covers, read under its lock so that no turn is seen half written.
MATCH (session:Session {id: $id})
MATCH (counter:Counter {owner_id: session.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH session
RETURN properties(session) AS session, COLLECT {
  MATCH (session)-[:HAS_TURN]->(turn)
  RETURN {
    id: turn.id,
    index: turn.index,
    turn: properties(turn),
    messages: [(turn)-[:HAS_MESSAGE]->(message) | message {.*, vectors: null}],
    manifests: [(turn)-[:HAS_MANIFEST]->(manifest) | properties(manifest)],
    edges: [(turn)<-[edge:INJECTED_IN]-(item) |
      [item.id, edge.item_id, edge.turn_id, edge.part_id, edge.revision, edge.layer, edge.rank, edge.score]]
  } ORDER BY turn.index
} AS turns
