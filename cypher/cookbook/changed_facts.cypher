// What has changed, and into what?
WITH 'agent_0000demo' AS agent_id
MATCH (:Agent {id: agent_id})-[:HAS_USER*0..1]->(owner)-[:REMEMBERS]->(newer:Fact)-[:SUPERSEDES]->(older:Fact)
RETURN owner.external_id AS user, older.text AS was, newer.text AS became, date(newer.learned_at) AS since
ORDER BY user, newer.learned_at
