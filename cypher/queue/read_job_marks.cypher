// What differs whenever one of an agent's jobs is queued, fails or finishes. The newest finished one stands for
// those that come and go between two reads.
RETURN
  COUNT { MATCH (job:Job) WHERE job.agent_id = $id AND job.place > '' } AS pending,
  COUNT { MATCH (job:Job {agent_id: $id, state: 'RETRYING'}) WHERE job.id > '' } AS retrying,
  COUNT { MATCH (job:Job {agent_id: $id, state: 'FAILED'}) WHERE job.id > '' } AS failed,
  COLLECT {
    MATCH (job:Job {agent_id: $id, state: 'DONE'}) WHERE job.id > ''
    RETURN job.id ORDER BY job.agent_id DESC, job.state DESC, job.id DESC LIMIT 1
  } AS newest_done
