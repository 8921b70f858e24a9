// A new agent, and the counter that guards its knowledge.
CREATE (agent:Agent $agent)
CREATE (:Counter {
  id: 'counter_' + agent.id, agent_id: agent.id, owner_id: agent.id, changes: 0, withdrawals: 0, sessions: 0,
  harvested_at: agent.created_at
})
