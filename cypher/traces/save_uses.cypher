// Replaces a turn's uses and drops its correction, which is judged anew with them.
// No row, and no change: something of its owner's was erased since they were read.
MATCH (turn:Turn {id: $id})
MATCH (counter:Counter {owner_id: turn.owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH turn, counter WHERE coalesce(counter.erasures, 0) = $erasures
SET turn.uses_method = $method
WITH turn
CALL (turn) {
  MATCH (turn)-[:HAS_MESSAGE]->(message) WHERE size($uses) > 0 OR EXISTS { (turn)<-[:USED_IN]-() }
  CREATE (:SearchUpdate {id: 'update_' + message.id, agent_id: message.agent_id, item_id: message.id})
}
CALL (turn) { MATCH (turn)<-[old:USED_IN]-() DELETE old }
CALL (turn) { MATCH (turn)-[old:CORRECTS]->() DELETE old }
CALL (turn) {
  UNWIND $uses AS properties
  MATCH (item:Item {id: properties.item_id})
  WHERE NOT EXISTS { MATCH (part:Part {id: properties.part_id}) WHERE part.erasure_id IS NOT NULL }
  CREATE (item)-[use:USED_IN]->(turn)
  SET use = properties
}
RETURN turn.id AS id
