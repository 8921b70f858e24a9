// Marks the stretches of a user's messages that are not to be remembered. Run it under that user's lock.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.changes = counter.changes + 1
WITH counter
UNWIND $marks AS mark
MATCH (message:Item {id: mark.id})
MATCH (session:Item {id: message.session_id})
SET message += mark.new, message.changed = counter.changes,
    session.off_record_counter = counter.changes, session.changed = counter.changes
