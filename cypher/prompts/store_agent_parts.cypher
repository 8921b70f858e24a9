// Stores parts that all of an agent's turns can share, unless something of the agent's was withdrawn.
MATCH (counter:Counter {owner_id: $agent_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter WHERE counter.withdrawals = $withdrawals
SET counter.changes = counter.changes + 1
FOREACH (properties IN $parts | CREATE (part:Part) SET part = properties, part.changed = counter.changes)
RETURN counter.changes AS changes
