// Starts an agent's next harvest period.
MATCH (counter:Counter {owner_id: $agent_id})
SET counter.harvested_at = $now
