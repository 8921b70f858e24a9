// Writes the new state of some of a turn's claims.
MATCH (turn:Turn {id: $turn_id})
FOREACH (properties IN $events | CREATE (event:Event) SET event = properties, event.written_at = datetime.realtime())
WITH turn
UNWIND $claims AS properties
MERGE (claim:Claim {id: properties.id})
SET claim = properties
MERGE (turn)-[:HAS_CLAIM]->(claim)
