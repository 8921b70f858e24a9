// Notes that a replaced turn was not extracted from, so that restoring it queues that. No row: it was just restored.
MATCH (turn:Turn {id: $id})
MATCH (counter:Counter {owner_id: turn.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH turn WHERE turn.replaced_at IS NOT NULL
SET turn.passed_over = true
RETURN turn.id AS id
