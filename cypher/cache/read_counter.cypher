// An owner's counter, to tell whether a cached working set is current.
MATCH (counter:Counter {owner_id: $owner_id})
RETURN counter.changes AS changes
