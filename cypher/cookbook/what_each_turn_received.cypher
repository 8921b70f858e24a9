// What text did each turn of this session receive?
WITH 'agent_0000demo' AS agent_id, 'nora' AS external_id, 4 AS number
MATCH (user:User {agent_id: agent_id, external_id: external_id})-[:HAS_SESSION]->(session {number: number})
MATCH (session)-[:HAS_TURN]->(turn)<-[sent:INJECTED_IN]-()
MATCH (part:Part {id: sent.part_id})
RETURN turn.index AS turn, sent.layer AS layer, sent.rank AS rank, sent.score AS score, part.text AS received
ORDER BY turn, layer, rank
