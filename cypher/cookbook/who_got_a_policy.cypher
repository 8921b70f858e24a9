// Who received this piece of the agent's knowledge, as it is or in a digest?
WITH 'agent_0000demo' AS agent_id, 'returned' AS words, false AS with_test_turns
MATCH (:Agent {id: agent_id})-[:REMEMBERS]->(fact:Fact)
WHERE fact.folded_text CONTAINS toLower(words) OR toLower(fact.text) CONTAINS toLower(words)
MATCH (fact)<-[:DERIVED_FROM*0..1]-()-[:INJECTED_IN]->(turn)<-[:HAS_TURN]-(session)<-[:HAS_SESSION]-(user:User)
WHERE with_test_turns OR session.mode <> 'TEST'
RETURN user.external_id AS user, count(DISTINCT turn) AS turns, max(turn.at) AS last_at
ORDER BY turns DESC, user
