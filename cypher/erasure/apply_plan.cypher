// Writes an erasure's changes to one owner's nodes. Counting it has every process drop its cache of them.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.changes = counter.changes + 1,
    counter.withdrawals = counter.withdrawals + 1,
    counter.erasures = coalesce(counter.erasures, 0) + 1,
    counter.busy_until = null
MERGE (erasure:Erasure {id: $erasure.id})
ON CREATE SET erasure = $erasure
SET erasure.session_count = erasure.session_count + $tally.session_count,
    erasure.message_count = erasure.message_count + $tally.message_count,
    erasure.memory_count = erasure.memory_count + $tally.memory_count,
    erasure.derived_count = erasure.derived_count + $tally.derived_count,
    erasure.part_count = erasure.part_count + $tally.part_count,
    erasure.note_count = erasure.note_count + $tally.note_count,
    erasure.reference_count = erasure.reference_count + $tally.reference_count,
    erasure.also_erased_ids = (erasure.also_erased_ids + $tally.also_erased_ids)[..$most_listed],
    erasure.paraphrase_ids = (erasure.paraphrase_ids + $tally.paraphrase_ids)[..$most_listed]
WITH counter
CALL (counter) {
  UNWIND $items AS each
  MATCH (item:Item {id: each.id})
  SET item += each.new, item.changed = counter.changes
}
CALL () { UNWIND $parts AS each MATCH (part:Part {id: each.id}) SET part += each.new }
CALL () { UNWIND $notes AS each MATCH (note:Note {id: each.id}) SET note += each.new }
CALL () { MATCH (note:Note) WHERE note.id IN $deleted_note_ids DETACH DELETE note }
CALL () {
  UNWIND $revisions AS each
  MATCH (:Memory {id: each.memory_id})-[:HAS_REVISION]->(revision {id: each.id})
  SET revision.text = each.text
}
CALL (counter) {
  UNWIND $history AS properties
  MATCH (memory:Memory {id: properties.memory_id})
  FOREACH (earlier IN [(memory)-[:HAS_CHANGE]->(step) | step] | SET earlier.tags = [], earlier.due_at = null)
  CREATE (memory)-[:HAS_CHANGE]->(change:Change)
  SET change = properties, change.counter = counter.changes
}
// A worker commits only while its job is RUNNING under its own attempt, so each of these starts again.
CALL () {
  MATCH (job:Job) WHERE job.owner_id = $owner_id AND job.place > '' AND job.state = 'RUNNING'
  SET job.state = 'QUEUED', job.excused = job.excused + 1, job.due_at = datetime.realtime()
}
CALL () {
  MATCH (session:Session)-[:HAS_TURN]->(turn {state: 'CALLING'}) WHERE session.id IN $running_session_ids
  SET turn.state = 'FAILED', turn.calling_until = null,
      turn.error = 'Memory was erased during the call, so its reply was dropped. Send the message again.'
}
