// Which replies did builders remark on?
WITH 'agent_0000demo' AS agent_id, false AS with_test_turns
MATCH (note:Note) WHERE note.agent_id = agent_id AND note.id > ''
MATCH (note)-[:ANNOTATES]->(turn)<-[:HAS_TURN]-(session)
WHERE with_test_turns OR session.mode <> 'TEST'
MATCH (turn)-[:HAS_MESSAGE]->(reply {role: 'ASSISTANT'}) WHERE reply.tool_calls_json IS NULL
RETURN note.text AS note, reply.text AS reply, note.better_reply AS better_reply
ORDER BY note
