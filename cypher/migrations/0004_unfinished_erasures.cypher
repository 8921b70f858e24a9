// Finds the erasures that are unfinished.
CREATE INDEX erasures_due IF NOT EXISTS FOR (n:Erasure) ON (n.due_at);
CALL db.awaitIndexes(600);
