// A user's sessions, the latest first.
MATCH (:User {id: $id})-[:HAS_SESSION]->(session)
RETURN session.id AS id, session.prompts_expired_at IS NULL AS has_chain ORDER BY session.number DESC
