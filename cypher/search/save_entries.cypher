// Writes some items' entries, and deletes those of the items that are no longer to be found.
CALL () {
  UNWIND $hidden_ids AS id
  MATCH (entry:SearchEntry {id: 'entry_' + id})
  DELETE entry
}
UNWIND $entries AS each
MATCH (item:Item {id: each.item_id})
MERGE (entry:SearchEntry {id: 'entry_' + item.id})
SET entry += each, entry.agent_id = $agent_id, entry.at = coalesce(item.at, item.learned_at)
