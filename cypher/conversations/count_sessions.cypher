// How many sessions each user has, deleted ones aside.
UNWIND $ids AS id
RETURN COUNT { (:User {id: id})-[:HAS_SESSION]->(session) WHERE session.deleted_at IS NULL } AS count
