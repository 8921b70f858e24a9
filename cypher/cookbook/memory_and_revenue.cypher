// How much does each user talk, how much is remembered, and what do they spend?
WITH 'agent_0000demo' AS agent_id, false AS with_test_turns
MATCH (:Agent {id: agent_id})-[:HAS_USER]->(user)
CALL (user, with_test_turns) {
  MATCH (user)-[:HAS_SESSION]->(session) WHERE with_test_turns OR session.mode <> 'TEST'
  RETURN count(session) AS sessions, sum(session.turn_count) AS turns
}
RETURN user.external_id AS user, sessions, turns,
       COUNT { (user)-[:REMEMBERS]->(fact:Fact) WHERE fact.deleted_at IS NULL } AS facts,
       user.revenue_amount AS revenue, user.revenue_currency AS currency
ORDER BY user
