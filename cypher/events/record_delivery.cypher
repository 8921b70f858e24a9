// Moves a webhook on, and says when it is next due: never, with no wait. Its delivery keeps the lease if it is
// `$going_on`, unless a retry came meanwhile, which makes it due at once. No row: that delivery must stop.
MATCH (hook:Webhook {id: $id})
SET hook.lock = true
REMOVE hook.lock
WITH hook WHERE hook.lease = $lease
WITH hook, hook.retried IS NOT NULL AS retried, hook.position > $position AS skipped
SET hook += CASE WHEN skipped THEN {} ELSE $outcome END,
    hook.position = CASE WHEN skipped THEN hook.position ELSE $position END,
    hook.due_at = datetime.realtime() + duration({milliseconds: CASE WHEN retried THEN 0 ELSE coalesce($wait_ms, 0) END})
SET hook.due_at = CASE WHEN retried OR $wait_ms IS NOT NULL THEN hook.due_at END,
    hook.lease = CASE WHEN $going_on AND NOT retried THEN hook.lease END
REMOVE hook.retried
WITH hook WHERE hook.lease IS NOT NULL
RETURN hook.id AS id
