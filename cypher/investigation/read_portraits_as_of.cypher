// For each user and moment, the latest portrait that had been written by then.
UNWIND $wanted AS each
RETURN COLLECT {
  MATCH (:User {id: each[0]})-[:REMEMBERS]->(portrait:Portrait) WHERE portrait.created_at <= each[1]
  RETURN properties(portrait) ORDER BY portrait.version DESC LIMIT 1
} AS portraits
