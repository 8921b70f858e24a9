// A page of each user's portraits, the latest version first.
UNWIND $ids AS id
WITH id, [(:User {id: id})-[:REMEMBERS]->(portrait:Portrait) | portrait] AS portraits
RETURN id, size(portraits) AS total, COLLECT {
  UNWIND portraits AS portrait
  WITH portrait, -portrait.version AS place
  WHERE ($after IS NULL OR place > $after[0]) AND ($before IS NULL OR place < $before[0])
  RETURN [[place], properties(portrait)] ORDER BY place ASC LIMIT $limit
} AS rows
