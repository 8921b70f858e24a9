// Extends the lease on a call to the model, unless the turn has moved on.
MATCH (turn:Turn {id: $id})
MATCH (counter:Counter {owner_id: turn.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH turn WHERE turn.state = $state AND turn.call_count = $call_count
SET turn.calling_until = $until
