// Each agent's webhooks, oldest first.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (hook:Webhook) WHERE hook.id > '' AND hook.agent_id = id RETURN properties(hook) ORDER BY hook.id
} AS webhooks
