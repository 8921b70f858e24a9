// Those of these owners that are here, with their counter.
MATCH (counter:Counter) WHERE counter.owner_id IN $ids
RETURN counter.owner_id AS id
