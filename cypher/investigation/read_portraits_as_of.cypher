// For each user and moment, the latest portrait that had been written by then, as it stood.
UNWIND $wanted AS each
RETURN COLLECT {
  MATCH (:User {id: each[0]})-[:REMEMBERS]->(portrait:Portrait) WHERE portrait.created_at <= each[1]
  WITH portrait, coalesce(portrait.replaced_at > each[1], true) AS current ORDER BY portrait.version DESC LIMIT 1
  RETURN portrait {.*, current: current, status: CASE WHEN current THEN 'ACTIVE' ELSE 'SUPERSEDED' END}
} AS portraits
