// A turn's calls and messages, and the stored vectors of the memories that it received. No row: its agent finds no uses.
// Without the lock, words from before an erasure could come with the count from after it.
CALL () {
  MATCH (turn:Turn {id: $id})
  MATCH (counter:Counter {owner_id: turn.owner_id})
  SET counter.lock = true
  REMOVE counter.lock
  RETURN counter
}
MATCH (turn:Turn {id: $id})
MATCH (agent:Agent {id: turn.agent_id}) WHERE coalesce(agent.finds_uses, true)
RETURN coalesce(counter.erasures, 0) AS erasures,
  COLLECT { MATCH (turn)-[:HAS_MANIFEST]->(manifest) RETURN properties(manifest) ORDER BY manifest.number } AS manifests,
  COLLECT {
    MATCH (turn)-[:HAS_MESSAGE]->(message) RETURN message {.*, vectors: null} ORDER BY message.position
  } AS messages,
  COLLECT {
    MATCH (turn)<-[:INJECTED_IN]-(memory:Memory {embedding_model: $embedding_model}) RETURN [memory.text, memory.vector]
  } AS vectors
