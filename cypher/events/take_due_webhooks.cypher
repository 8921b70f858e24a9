// Leases the webhooks that are due and are behind their feed.
MATCH (hook:Webhook) WHERE hook.id > '' AND hook.due_at <= datetime.realtime()
MATCH (counter:Counter {owner_id: hook.agent_id})
WHERE counter.last_event > hook.position OR EXISTS {
  MATCH (event:Event) WHERE event.agent_id = hook.agent_id AND event.written_at > datetime({year: 1})
}
SET hook.lock = true
REMOVE hook.lock
WITH hook WHERE hook.due_at <= datetime.realtime()
SET hook.due_at = datetime.realtime() + duration({milliseconds: $lease_ms}), hook.lease = randomUUID()
REMOVE hook.retried
RETURN properties(hook) AS webhook
