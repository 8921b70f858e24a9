// Pages an item's uses.
CREATE INDEX uses_of_item IF NOT EXISTS FOR ()-[r:USED_IN]-() ON (r.item_id, r.turn_id);
CALL db.awaitIndexes(600);
