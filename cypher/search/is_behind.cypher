// One row if the agent has a change waiting to be indexed.
MATCH (update:SearchUpdate) WHERE update.agent_id = $agent_id AND update.item_id > ''
RETURN true AS behind LIMIT 1
