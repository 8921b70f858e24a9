// What each agent's jobs have come to, the folded ones included.
UNWIND $ids AS id
MATCH (counter:Counter {owner_id: id})
CALL (id) {
  MATCH (job:Job) WHERE job.agent_id = id AND job.state IN $states AND job.id > ''
  RETURN count(job.done_at) AS done, sum(job.tokens_used) AS tokens, sum(size(job.rejections)) AS rejections
}
RETURN done + coalesce(counter.folded_jobs, 0) AS done,
       tokens + coalesce(counter.folded_tokens, 0) AS tokens_used,
       rejections + coalesce(counter.folded_rejections, 0) AS rejections
