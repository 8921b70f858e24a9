// How many webhooks a server would call.
MATCH (hook:Webhook) WHERE hook.id > '' AND hook.due_at IS NOT NULL
RETURN count(hook) AS webhooks
