// A session's turns, in order, but for those that are about to be extracted from anyway.
MATCH (session:Session {id: $id})
RETURN COLLECT {
  MATCH (session)-[:HAS_TURN]->(turn)
  WHERE (turn.state = 'COMPLETED' OR session.ended_at IS NOT NULL) AND NOT coalesce(turn.channel, '') IN ['MCP', 'SEARCH']
    AND NOT EXISTS { MATCH (job:Job {subject_id: turn.id, kind: 'EXTRACTION'}) WHERE job.place IS NOT NULL }
  RETURN turn.id ORDER BY turn.index
} AS ids
