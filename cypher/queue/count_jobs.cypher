// Each agent's unfinished and failed jobs. Counted by `place`, since a job that is changing state
// could slip between the index entries of two states.
UNWIND $ids AS id
RETURN
  COUNT { MATCH (job:Job) WHERE job.agent_id = id AND job.place > '' } AS pending,
  COUNT { MATCH (job:Job {agent_id: id, state: 'FAILED'}) WHERE job.id > '' } AS failed
