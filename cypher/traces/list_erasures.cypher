// A page of each agent's erasures, oldest first.
UNWIND $ids AS id
RETURN id, COUNT { (erasure:Erasure) WHERE erasure.agent_id = id AND erasure.id > '' } AS total, COLLECT {
  MATCH (erasure:Erasure)
  WHERE erasure.agent_id = id AND erasure.id > coalesce($after[0], '') AND erasure.id < coalesce($before[0], '~')
  RETURN [[erasure.id], properties(erasure)] ORDER BY erasure.agent_id ASC, erasure.id ASC LIMIT $limit
} AS rows
