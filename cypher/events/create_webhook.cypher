// A webhook, which is due at once. No row: its agent is unknown or erased.
MATCH (agent:Agent {id: $webhook.agent_id}), (counter:Counter {owner_id: $webhook.agent_id})
SET counter.lock = true
REMOVE counter.lock
WITH agent WHERE agent.erasure_id IS NULL
CREATE (hook:Webhook $webhook)
SET hook.due_at = datetime.realtime()
RETURN properties(hook) AS webhook
