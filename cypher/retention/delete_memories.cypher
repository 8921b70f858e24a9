// Deletes an erased user's memories, derived texts, references, parts and usage. The subject of an erasure stays.
MATCH (counter:Counter {owner_id: $id, erased: true})
CALL () {
  MATCH (item:Item) WHERE item.owner_id = $id AND item.changed >= 0 AND NOT item:Session AND NOT item:Message
    AND NOT EXISTS { (:Erasure {id: item.erasure_id, subject_id: item.id}) }
  FOREACH (child IN [(item)-[:HAS_REVISION|HAS_CHANGE]->(step) | step] | DETACH DELETE child)
  DETACH DELETE item
}
CALL () { MATCH (part:Part) WHERE part.owner_id = $id AND part.changed >= 0 DELETE part }
CALL () { MATCH (usage:Usage) WHERE usage.owner_id = $id AND usage.at > datetime({year: 1}) DELETE usage }
