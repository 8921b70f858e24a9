// Recent failures, and how long the longest-waiting due job of each queue has waited.
WITH datetime.realtime() AS now
RETURN COUNT { MATCH (job:Job) WHERE job.failed_at > $since } AS failed, [queue IN $queues | head(COLLECT {
  MATCH (job:Job) WHERE job.due_at <= now AND job.queue = queue
  RETURN (now.epochMillis - job.due_at.epochMillis) / 1000.0 ORDER BY job.due_at LIMIT 1
})] AS lags
