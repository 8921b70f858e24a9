// Enables a webhook and makes it due. With `$skip`, it first passes over the event that it is failing on.
// A delivery that is under way keeps its lease, since a second beside it would send events twice and out of order.
MATCH (hook:Webhook {id: $id})
SET hook.retried = true
SET hook.due_at = CASE WHEN hook.lease IS NULL THEN datetime.realtime() ELSE hook.due_at END
WITH hook
SET hook.position = coalesce(head(COLLECT {
  MATCH (event:Event)
  WHERE $skip AND hook.failure_count > 0
    AND event.agent_id = hook.agent_id AND event.number > hook.position AND event.kind IN hook.kinds
  RETURN event.number ORDER BY event.agent_id, event.number LIMIT 1
}), hook.position)
SET hook.failure_count = CASE WHEN $skip THEN 0 ELSE hook.failure_count END
RETURN properties(hook) AS webhook
