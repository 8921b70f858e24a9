// Hides a session and withdraws it from recall.
MATCH (session:Session {id: $id})
MATCH (counter:Counter {owner_id: session.owner_id})
SET counter.changes = counter.changes + 1, counter.withdrawals = counter.withdrawals + 1
SET session.deleted_at = coalesce(session.deleted_at, $now),
    session.ended_at = coalesce(session.ended_at, $now),
    session.running = null,
    session.changed = counter.changes
FOREACH (message IN [(session)-[:HAS_TURN]->()-[:HAS_MESSAGE]->(said) | said] |
  CREATE (:SearchUpdate {id: 'update_' + message.id, agent_id: message.agent_id, item_id: message.id})
)
RETURN properties(session) AS session
