// The next of an agent's users, erased ones too.
MATCH (user:User) WHERE user.agent_id = $id AND user.id > $after
WITH user ORDER BY user.agent_id, user.id LIMIT $limit
RETURN collect(user.id) AS ids
