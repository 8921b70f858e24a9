// Which memories do these words of a reply seem to rest on, and where did those come from?
WITH 'agent_0000demo' AS agent_id, 'nora' AS external_id, 'wool' AS words, false AS with_test_turns
MATCH (user:User {agent_id: agent_id, external_id: external_id})-[:HAS_SESSION]->(session)-[:HAS_TURN]->(turn)
WHERE with_test_turns OR session.mode <> 'TEST'
MATCH (item)-[use:USED_IN]->(turn)-[:HAS_MESSAGE]->(reply {role: 'ASSISTANT'}) WHERE reply.tool_calls_json IS NULL
WITH *, substring(reply.text, use.start, use.end - use.start) AS quote,
  size(head(split(toLower(reply.text), toLower(words)))) AS words_start
WHERE toLower(quote) CONTAINS toLower(words) OR (words_start < use.end AND use.start < words_start + size(words))
MATCH (part:Part {id: use.part_id})
RETURN quote AS reply_words, use.relation AS relation, part.text AS memory, COLLECT {
    MATCH (item)-[source:EXTRACTED_AT]->()
    MATCH (message:Message {id: source.message_id})
    RETURN substring(message.text, source.start, source.end - source.start) ORDER BY source.said_at
  } AS came_from, use.score AS score, session.number AS session, turn.index AS turn
ORDER BY session, turn, use.start, memory
