// Gives a message the vectors of its text, unless an erasure has changed that since.
MATCH (message:Item {id: $id})
MATCH (counter:Counter {owner_id: message.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH message, counter WHERE message.text = $text
SET counter.changes = counter.changes + 1
SET message += $properties, message.changed = counter.changes
