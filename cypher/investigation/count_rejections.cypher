// For each agent, how often its listed extractions rejected a candidate for each reason, the commonest first.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (job:Job {agent_id: id, state: 'DONE'}) WHERE job.id > ''
  UNWIND job.rejections AS reason
  WITH reason, count(*) AS times ORDER BY times DESC, reason
  RETURN [reason, times]
} AS counts
