// Deletes what an unfinished restore had loaded.
MATCH (node) WHERE NOT node:Installation
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 1000 ROWS
