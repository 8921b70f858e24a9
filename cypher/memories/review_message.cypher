// Records a builder's decision on a quarantined message.
MATCH (message:Message {id: $id})
MATCH (counter:Counter {owner_id: message.owner_id})
SET counter.changes = counter.changes + 1
SET message.review_state = $state, message.reviewed_at = $now, message.reviewed_by = $author,
    message.changed = counter.changes
RETURN properties(message) AS message
