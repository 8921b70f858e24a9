// The ids of all that one owner has. It takes their lock, so in a transaction none of it changes.
MATCH (counter:Counter {owner_id: $id})
SET counter.lock = true
REMOVE counter.lock
WITH counter, COLLECT { MATCH (item:Item) WHERE item.owner_id = $id AND item.changed >= 0 RETURN item } AS items
WITH counter, items, COLLECT { UNWIND items AS session MATCH (session:Session)-[:HAS_TURN]->(turn) RETURN turn } AS turns
RETURN properties(counter) AS counter,
  [each IN [$id] WHERE NOT each STARTS WITH 'session']
  + [item IN items | item.id]
  + [turn IN turns | turn.id]
  + COLLECT { UNWIND turns AS turn MATCH (turn)<-[:ANNOTATES]-(note) RETURN note.id }
  + COLLECT { UNWIND turns AS turn MATCH (turn)-[:HAS_CLAIM]->(claim) RETURN claim.id }
  + COLLECT { MATCH (part:Part) WHERE part.owner_id = $id AND part.changed >= 0 RETURN part.id }
  + COLLECT { MATCH (usage:Usage) WHERE usage.owner_id = $id AND usage.at > datetime({year: 1}) RETURN usage.id }
  + COLLECT { MATCH (job:Job) WHERE job.owner_id = $id AND job.place > '' RETURN job.id }
  + COLLECT { MATCH (erasure:Erasure) WHERE erasure.agent_id = $id AND erasure.id > '' RETURN erasure.id } AS ids
