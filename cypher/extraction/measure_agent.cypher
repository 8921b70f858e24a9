// How much there would be to extract from again. `imported` has the spoken tokens of each turn of each imported
// session, at four characters a token.
MATCH (:Agent {id: $id})-[:HAS_USER*0..1]->()-[:HAS_SESSION]->(session)
WHERE session.mode <> 'TEST' AND NOT coalesce(session.channel, '') IN ['MCP', 'SEARCH'] AND session.deleted_at IS NULL
CALL (session) {
  MATCH (session)-[:HAS_TURN]->(turn)-[:HAS_MESSAGE]->(message)
  WITH turn, sum(size(message.text)) AS characters,
       sum(CASE WHEN message.role <> 'TOOL' THEN (size(message.text) + 3) / 4 END) AS spoken
  ORDER BY turn.index
  RETURN sum(characters) AS characters, collect(spoken) AS tokens
}
RETURN count(session) AS sessions, sum(session.turn_count) AS turns, sum(characters) AS characters,
       count(CASE WHEN session.mode = 'LIVE' THEN session.ended_at END) AS ended,
       collect(CASE WHEN session.imported AND session.mode = 'LIVE' THEN tokens END) AS imported
