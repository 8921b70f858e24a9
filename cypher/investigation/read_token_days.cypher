// For each agent and each day from a first one, its LIVE prompts and the sum of their tokens in each part.
UNWIND $wanted AS each
RETURN COLLECT {
  MATCH (:Agent {id: each[0]})-[:HAS_USER]->()-[:HAS_SESSION]->(session {mode: 'LIVE'})
  WHERE session.last_active_at >= each[1]
  MATCH (session)-[:HAS_TURN]->()-[:HAS_MANIFEST]->(manifest) WHERE manifest.at >= each[1]
  WITH date(manifest.at) AS day, manifest.token_shares AS shares
  UNWIND range(0, size(shares) - 1) AS part
  WITH day, part, count(*) AS prompts, sum(shares[part]) AS tokens ORDER BY day, part
  WITH day, prompts, collect(tokens) AS sums
  RETURN [day, prompts, sums] ORDER BY day
} AS days
