// Finds the calls to a model whose lease has run out.
CREATE INDEX turns_calling IF NOT EXISTS FOR (n:Turn) ON (n.calling_until);
CALL db.awaitIndexes(600);
