// A page of each agent's users who have had a call since some moment: by known cost, then by tokens, the most first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (usage:Usage) WHERE usage.agent_id = id AND usage.at >= $since AND usage.owner_id STARTS WITH 'user'
  WITH usage.owner_id AS user_id, sum(usage.cost_usd) AS cost, sum(usage.prompt_tokens + usage.reply_tokens) AS tokens
  WITH [-toInteger(round(cost * 1e9)), -tokens, user_id] AS key
  RETURN key ORDER BY key ASC
} AS keys
WITH id, size(keys) AS total,
  [key IN keys WHERE ($after IS NULL OR key > $after) AND ($before IS NULL OR key < $before)][..$limit] AS page
RETURN id, total, COLLECT {
  UNWIND page AS key
  MATCH (user:User {id: key[2]})
  RETURN [key, properties(user)] ORDER BY key ASC
} AS rows
