// How much there would be to extract from again.
MATCH (:Agent {id: $id})-[:HAS_USER*0..1]->()-[:HAS_SESSION]->(session)
WHERE session.mode <> 'TEST' AND NOT coalesce(session.channel, '') IN ['MCP', 'SEARCH'] AND session.deleted_at IS NULL
CALL (session) {
  MATCH (session)-[:HAS_TURN]->()-[:HAS_MESSAGE]->(message)
  RETURN sum(size(message.text)) AS characters
}
RETURN count(session) AS sessions, sum(session.turn_count) AS turns, sum(characters) AS characters,
       count(CASE WHEN session.mode = 'LIVE' THEN session.ended_at END) AS ended
