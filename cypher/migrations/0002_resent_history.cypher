// Finds a turn again when a client resends it as history.
CREATE INDEX turns_resent IF NOT EXISTS FOR (n:Turn) ON (n.fingerprint, n.id);
CALL db.awaitIndexes(600);
