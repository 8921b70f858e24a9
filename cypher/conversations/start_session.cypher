// A user's next session, or the one that already has this key. No row: the user has just been erased.
MATCH (user:User {id: $session.user_id}), (counter:Counter {owner_id: $session.user_id})
SET counter.lock = true
REMOVE counter.lock
WITH user, counter WHERE counter.erased IS NULL
OPTIONAL MATCH (earlier:Session {key: $key})
FOREACH (once IN CASE WHEN earlier IS NULL THEN [1] ELSE [] END |
  SET counter.sessions = counter.sessions + 1, counter.changes = counter.changes + 1
  CREATE (user)-[:HAS_SESSION]->(session:Session:Item)
  SET session = $session
  SET session += {key: $key, number: counter.sessions, changed: counter.changes, running: true}
)
WITH earlier
MATCH (session:Session {id: coalesce(earlier.id, $session.id)})
RETURN properties(session) AS session
