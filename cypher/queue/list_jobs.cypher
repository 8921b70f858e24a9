// A page of each agent's jobs in these states, oldest first.
UNWIND $ids AS id
RETURN id, COUNT { MATCH (job:Job) WHERE job.agent_id = id AND job.state IN $states AND job.id > '' } AS total, COLLECT {
  UNWIND $states AS state
  CALL (id, state) {
    MATCH (job:Job)
    WHERE job.agent_id = id AND job.state = state
      AND job.id > coalesce($after[0], '') AND job.id < coalesce($before[0], '~')
    RETURN job ORDER BY job.agent_id ASC, job.state ASC, job.id ASC LIMIT $limit
  }
  RETURN [[job.id], properties(job)] ORDER BY job.id ASC LIMIT $limit
} AS rows
