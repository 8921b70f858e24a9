// Users, with their agent's policy and with the counters that tell whether cached working sets are current.
UNWIND $ids AS id
MATCH (user:User {id: id}) USING INDEX user:User(id)
MATCH (counter:Counter {owner_id: id}) USING INDEX counter:Counter(owner_id)
MATCH (agent:Agent {id: user.agent_id}) USING INDEX agent:Agent(id)
MATCH (agent_counter:Counter {owner_id: user.agent_id}) USING INDEX agent_counter:Counter(owner_id)
RETURN user {
  .*,
  created_at: user.created_at.epochSeconds * 1000000 + user.created_at.microsecond,
  counter: counter.changes,
  agent_counter: agent_counter.changes,
  agent: agent {.*, instructions: '', created_at: 0}
} AS user
