// A run of an agent's users, and whether each may have a row to age or harvest. Their own job decides.
MATCH (user:User) WHERE user.agent_id = $agent_id AND user.id > $after
WITH user ORDER BY user.agent_id, user.id LIMIT $limit
RETURN user.id AS id, EXISTS {
  MATCH (user)-[:REMEMBERS]->(row:Fact|Commitment)
  WHERE row.deleted_at IS NULL AND CASE row.status
    WHEN 'ACTIVE' THEN row.expires_at <= $now OR (
      row:Fact AND NOT row.provenance STARTS WITH 'BUILDER'
      AND NOT coalesce(row.essential, false) AND row.last_seen_at <= $stale_before
    )
    WHEN 'STALE', 'RESOLVED' THEN row.last_seen_at <= $harvest_before AND coalesce(row.expires_at > $now, true)
  END
} AS due
