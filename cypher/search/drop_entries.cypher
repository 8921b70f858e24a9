// Deletes the entries of items that lost text to an erasure or an expiry, under the index's lock. What is left is indexed anew.
MATCH (installation:Installation {id: 'installation'})
SET installation.lock = true
REMOVE installation.lock
FOREACH (id IN $left_ids | CREATE (:SearchUpdate {id: 'update_' + id, agent_id: $agent_id, item_id: id}))
WITH installation
UNWIND $ids AS id
MATCH (entry:SearchEntry {id: 'entry_' + id})
DELETE entry
