// The counters of those of these owners that are here.
MATCH (counter:Counter) WHERE counter.owner_id IN $ids
RETURN counter.owner_id AS id, counter.changes AS changes
