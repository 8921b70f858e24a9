// Takes some of an agent's waiting changes, and reads their items. One that is not to be found has no text.
// The installation is the index's lock, which keeps a text that was read before an erasure from being indexed after it.
MATCH (installation:Installation {id: 'installation'})
SET installation.lock = true
REMOVE installation.lock
WITH installation
CALL (installation) {
  MATCH (update:SearchUpdate) WHERE update.agent_id = $agent_id AND update.item_id > ''
  WITH update, update.item_id AS id ORDER BY update.agent_id DESC, update.item_id DESC LIMIT $limit
  DELETE update
  RETURN collect(DISTINCT id) AS ids
}
UNWIND ids AS id
MATCH (item:Item {id: id})
OPTIONAL MATCH (session)-[:HAS_TURN]->(turn)-[:HAS_MESSAGE]->(item)
RETURN id,
  CASE WHEN coalesce(item.deleted_at, session.deleted_at, item.expired_at) IS NULL AND NOT item.text IN ['', $erased]
    THEN left(item.text, $longest)
  END AS text,
  CASE WHEN item:Message THEN 'MESSAGE' ELSE 'MEMORY' END AS kind,
  coalesce(item.at, item.learned_at).epochSeconds AS second,
  item.role AS role,
  turn.rating AS rating,
  COLLECT { MATCH (used)-[:USED_IN]->(turn) RETURN DISTINCT used.id } AS used_ids
