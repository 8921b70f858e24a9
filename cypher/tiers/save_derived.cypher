// Puts a newly written text in the place of an older one, which stays for the traces that lead to it.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.changes = counter.changes + 1
WITH counter
CALL (counter) {
  MATCH (old:Item) WHERE old.id IN $replaced_ids
  SET old.current = false, old.changed = counter.changes
}
UNWIND $written AS properties
CREATE (derived:Item:Derived:Digest)
SET derived = properties, derived.changed = counter.changes
WITH derived
UNWIND derived.source_ids AS source_id
MATCH (source:Item {id: source_id})
CREATE (derived)-[:DERIVED_FROM]->(source)
