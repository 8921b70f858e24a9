// Changes an agent's details.
MATCH (agent:Agent {id: $id})
SET agent += $changes
RETURN properties(agent) AS agent
