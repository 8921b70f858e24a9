// Where did this fact come from, which turns received it, and which replies seem to have used it?
WITH 'agent_0000demo' AS agent_id, 'nora' AS external_id, 'wool' AS words, false AS with_test_turns
MATCH (user:User {agent_id: agent_id, external_id: external_id})-[:REMEMBERS]->(fact:Fact)
WHERE fact.folded_text CONTAINS toLower(words) OR toLower(fact.text) CONTAINS toLower(words)
MATCH (fact)-[:INJECTED_IN]->(turn)<-[:HAS_TURN]-(session)
WHERE with_test_turns OR session.mode <> 'TEST'
WITH DISTINCT fact, turn, session
OPTIONAL MATCH (fact)-[use:USED_IN]->(turn)-[:HAS_MESSAGE]->(reply {role: 'ASSISTANT'}) WHERE reply.tool_calls_json IS NULL
RETURN fact.text AS fact, COLLECT {
    MATCH (fact)-[source:EXTRACTED_AT]->()
    MATCH (message:Message {id: source.message_id})
    RETURN substring(message.text, source.start, source.end - source.start) ORDER BY source.said_at
  } AS came_from, session.number AS session, turn.index AS turn,
  use.relation AS relation, substring(reply.text, use.start, use.end - use.start) AS reply_words
ORDER BY fact, session, turn
