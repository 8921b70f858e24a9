// Deletes a webhook, and returns it as it was.
MATCH (hook:Webhook {id: $id})
WITH hook, properties(hook) AS webhook
DELETE hook
RETURN webhook
