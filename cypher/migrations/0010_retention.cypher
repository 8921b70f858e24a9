// Finds the agents whose retention is due.
CREATE INDEX retention_due IF NOT EXISTS FOR (n:Agent) ON (n.retention_due_at);
CALL db.awaitIndexes(600);
