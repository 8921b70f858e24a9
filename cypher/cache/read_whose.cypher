// For each of these nodes, its agent, its user, and the mode and channel of the session that it is or is part of.
CALL () {
  MATCH (node:Item) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Turn) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:User) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Job) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Note) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Claim) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:ApiKey) WHERE node.id IN $ids RETURN node
  UNION ALL MATCH (node:Erasure) WHERE node.id IN $ids RETURN node
}
OPTIONAL MATCH (session:Session {id: CASE WHEN node:Turn OR node:Message OR node:Claim THEN node.session_id END})
RETURN node.id AS id, [
  node.agent_id, coalesce(node.user_id, node.owner_id, node.id), coalesce(node.mode, session.mode),
  coalesce(session.channel, node.channel)
] AS whose
