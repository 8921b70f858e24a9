// For each turn, or each agent or user from some moment on, the sums of its calls by purpose, day and model.
UNWIND $wanted AS each
WITH each[0] AS id, each[1] AS since
RETURN COLLECT {
  CALL (id, since) {
    MATCH (usage:Usage) WHERE usage.turn_id = id RETURN usage
    UNION ALL MATCH (usage:Usage) WHERE usage.agent_id = id AND usage.at >= since RETURN usage
    // An agent owns the calls about its knowledge, which the line above has found.
    UNION ALL WITH id, since WHERE id STARTS WITH 'user'
    MATCH (usage:Usage) WHERE usage.owner_id = id AND usage.at >= since RETURN usage
  }
  WITH usage.purpose AS purpose, date(usage.at) AS day, usage.model AS model, [
    count(*), count(*) - count(usage.cost_usd), sum(toInteger(usage.estimated)),
    sum(usage.prompt_tokens), sum(usage.reply_tokens), sum(usage.cached_tokens), sum(usage.cost_usd)
  ] AS sums
  RETURN [purpose, day, model] + sums
} AS groups
