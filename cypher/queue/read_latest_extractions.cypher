// The latest extraction job of each turn.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (job:Job {subject_id: id, kind: 'EXTRACTION'})
  RETURN properties(job) ORDER BY job.id DESC LIMIT 1
} AS jobs
