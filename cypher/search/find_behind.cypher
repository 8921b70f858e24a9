// Some of the agents that have changes waiting to be indexed.
MATCH (update:SearchUpdate) WHERE update.agent_id > '' AND update.item_id > ''
WITH update.agent_id AS agent_id LIMIT 10000
RETURN DISTINCT agent_id
