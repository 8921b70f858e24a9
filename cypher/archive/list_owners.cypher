// An agent's users, erased ones too, and its sessions that have no user.
MATCH (counter:Counter) WHERE counter.owner_id > '' AND counter.agent_id = $id AND counter.owner_id <> $id
WITH counter.owner_id AS id ORDER BY id
RETURN collect(id) AS ids
