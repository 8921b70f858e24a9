// The counters of a user and their agent, to tell whether cached working sets are current; and the agent's policy.
MATCH (user:Counter {owner_id: $user_id}), (agent:Counter {owner_id: $agent_id})
MATCH (policy:Agent {id: $agent_id})
RETURN user.changes AS user, agent.changes AS agent, policy {.*, instructions: '', created_at: 0} AS policy
