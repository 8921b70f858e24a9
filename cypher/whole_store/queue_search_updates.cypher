// Has every message and memory indexed for search.
MATCH (item:Message|Memory)
CALL (item) {
  CREATE (:SearchUpdate {id: 'update_' + item.id, agent_id: item.agent_id, item_id: item.id})
} IN TRANSACTIONS OF 10000 ROWS
