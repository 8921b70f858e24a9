// An owner's memories and derived texts that changed after a counter. The lock waits out a commit in progress.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter
RETURN counter.changes AS changes, COLLECT {
  MATCH (item:Item) WHERE item.owner_id = $owner_id AND item.changed > $since AND (item:Memory OR item:Derived)
  RETURN properties(item) ORDER BY item.changed, item.id
} AS items
