// Which turns received this fact, and in what words?
WITH 'agent_0000demo' AS agent_id, 'wren' AS external_id, 'folding' AS words, false AS with_test_turns
MATCH (user:User {agent_id: agent_id, external_id: external_id})-[:REMEMBERS]->(fact:Fact)
WHERE fact.folded_text CONTAINS toLower(words) OR toLower(fact.text) CONTAINS toLower(words)
MATCH (fact)-[sent:INJECTED_IN]->(turn)<-[:HAS_TURN]-(session)
WHERE with_test_turns OR session.mode <> 'TEST'
MATCH (part:Part {id: sent.part_id})
RETURN session.number AS session, turn.index AS turn, sent.revision AS revision, part.text AS received
ORDER BY session, turn
