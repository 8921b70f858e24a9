// Recent failures of jobs, how long the longest-waiting due job of each queue has waited, webhooks that keep failing,
// and when the last backup began.
WITH datetime.realtime() AS now
RETURN COUNT { MATCH (job:Job) WHERE job.failed_at > $since } AS failed, [queue IN $queues | head(COLLECT {
  MATCH (job:Job) WHERE job.due_at <= now AND job.queue = queue
  RETURN (now.epochMillis - job.due_at.epochMillis) / 1000.0 ORDER BY job.due_at LIMIT 1
})] AS lags,
  COUNT { MATCH (hook:Webhook) WHERE hook.id > '' AND (hook.failure_count >= 3 OR hook.due_at IS NULL) } AS failing_webhooks,
  head(COLLECT { MATCH (store:Installation {id: 'installation'}) RETURN store.backed_up_at }) AS backed_up_at
