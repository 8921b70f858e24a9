// The first due job of each lane that nobody is working on, and each owner's first in the queue of uses.
WITH datetime.realtime() AS now
MATCH (due:Job) WHERE due.due_at <= now AND due.place IS :: STRING NOT NULL
WITH now, due.owner_id AS owner_id, due.place >= '2' AS beside_lane, min(due.place) AS place
MATCH (counter:Counter {owner_id: owner_id})
WHERE beside_lane OR counter.busy_until IS NULL OR counter.busy_until <= now
MATCH (job:Job {owner_id: owner_id, place: place})
RETURN owner_id, place, job.attempts AS attempts ORDER BY place
