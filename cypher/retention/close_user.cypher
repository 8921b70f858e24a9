// Notes that nothing is left of an erased user to delete.
MATCH (counter:Counter {owner_id: $id, erased: true})
SET counter.deleted = true
