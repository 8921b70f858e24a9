// In which words was this said?
WITH 'agent_0000demo' AS agent_id, 'nora' AS external_id, 'hiking' AS words
MATCH (user:User {agent_id: agent_id, external_id: external_id})-[:REMEMBERS]->(fact:Fact)
WHERE fact.folded_text CONTAINS toLower(words) OR toLower(fact.text) CONTAINS toLower(words)
MATCH (fact)-[source:EXTRACTED_AT]->(turn)<-[:HAS_TURN]-(session)
MATCH (message:Message {id: source.message_id})
RETURN fact.text AS fact, substring(message.text, source.start, source.end - source.start) AS quote,
       session.number AS session, turn.index AS turn
ORDER BY source.said_at
