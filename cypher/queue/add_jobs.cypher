// Adds jobs, in the transaction that calls for them. One whose key is taken has been asked for already.
UNWIND $jobs AS properties
WITH properties {.*, due_at: CASE WHEN properties.place IS NOT NULL THEN datetime.realtime() END} AS properties
FOREACH (once IN CASE WHEN properties.key IS NULL THEN [1] ELSE [] END | CREATE (job:Job) SET job = properties)
FOREACH (once IN CASE WHEN properties.key IS NULL THEN [] ELSE [1] END |
  MERGE (job:Job {key: properties.key}) ON CREATE SET job = properties
)
