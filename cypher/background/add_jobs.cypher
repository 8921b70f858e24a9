// Queues jobs, in the transaction that calls for them.
UNWIND $jobs AS properties
CREATE (job:Job)
SET job = properties, job.due_at = datetime.realtime()
