// An owner's answered turns that received something, and that this method has not searched and no job is about to.
// A correction rests on the uses of the turn before, so its turn is searched again with that one.
MATCH (session:Item:Session) WHERE session.owner_id = $id AND session.changed >= 0
  AND session.mode <> 'TRAINING' AND session.deleted_at IS NULL
MATCH (session)-[:HAS_TURN]->(turn {state: 'COMPLETED'})
WHERE (coalesce(turn.uses_method, '') <> $method OR EXISTS { (turn)-[:CORRECTS]->(before) WHERE before.uses_method <> $method })
  AND NOT coalesce(turn.channel, '') IN ['MCP', 'SEARCH']
  AND EXISTS { (turn)<-[:INJECTED_IN]-() }
  AND NOT EXISTS { MATCH (job:Job {subject_id: turn.id, kind: 'USES'}) WHERE job.place IS NOT NULL }
RETURN turn.id AS id ORDER BY id
