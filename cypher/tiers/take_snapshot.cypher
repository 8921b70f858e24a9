// A snapshot is only a counter: every memory's history says how it stood then. Reprocessing keeps the first.
MATCH (session:Session {id: $id})
MATCH (counter:Counter {owner_id: session.owner_id})
SET session.snapshot_counter = coalesce(session.snapshot_counter, counter.changes), session.post_processed_at = $now
SET counter.changes = counter.changes + 1
SET session.changed = counter.changes
