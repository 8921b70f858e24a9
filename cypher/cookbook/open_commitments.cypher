// Which promises are still owed, and which are overdue?
WITH 'agent_0000demo' AS agent_id
MATCH (:Agent {id: agent_id})-[:HAS_USER]->(user)-[:REMEMBERS]->(promise:Commitment)
WHERE promise.state = 'OPEN' AND promise.deleted_at IS NULL AND coalesce(promise.review_state, 'RELEASED') = 'RELEASED'
RETURN user.external_id AS user, promise.promised_by AS promised_by, coalesce(promise.due_at < datetime(), false) AS overdue,
       date(promise.due_at) AS due, promise.text AS promise
ORDER BY due
