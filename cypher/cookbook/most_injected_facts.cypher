// Which of the users' facts are sent most often?
WITH 'agent_0000demo' AS agent_id, false AS with_test_turns
MATCH (:Agent {id: agent_id})-[:HAS_USER]->(user)-[:REMEMBERS]->(fact:Fact)
MATCH (fact)-[:INJECTED_IN]->(turn)<-[:HAS_TURN]-(session)
WHERE with_test_turns OR session.mode <> 'TEST'
WITH user, fact, count(DISTINCT turn) AS turns
RETURN user.external_id AS user, fact.text AS fact, turns
ORDER BY turns DESC, user, fact LIMIT 20
