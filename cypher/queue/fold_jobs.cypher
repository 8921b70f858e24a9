// Folds an agent's old finished jobs into counts. The lock keeps two schedulers from counting one twice.
MATCH (counter:Counter {owner_id: $agent_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter
CALL () {
  MATCH (job:Job) WHERE job.done_at <= $before AND job.agent_id = $agent_id
  WITH job, toIntegerOrNull(job.tokens_used) AS tokens, size([] + job.rejections) AS rejections LIMIT 1000
  DELETE job
  RETURN count(*) AS jobs, sum(tokens) AS tokens, sum(rejections) AS rejections
}
SET counter.folded_jobs = coalesce(counter.folded_jobs, 0) + jobs,
    counter.folded_tokens = coalesce(counter.folded_tokens, 0) + tokens,
    counter.folded_rejections = coalesce(counter.folded_rejections, 0) + rejections
