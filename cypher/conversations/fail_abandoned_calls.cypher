// Fails the turns whose server died during a call to the model.
MATCH (turn:Turn) WHERE turn.calling_until <= $now
WITH turn LIMIT 200
MATCH (counter:Counter {owner_id: turn.owner_id})
WITH turn, counter ORDER BY counter.owner_id
SET counter.lock = true
REMOVE counter.lock
WITH turn WHERE turn.calling_until <= $now
SET turn.state = 'FAILED', turn.error = $error, turn.calling_until = null
