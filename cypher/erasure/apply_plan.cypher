// Writes an erasure's changes to one owner's nodes. Counting it has every process drop its cache of them.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.changes = counter.changes + 1,
    counter.withdrawals = counter.withdrawals + 1,
    counter.erasures = coalesce(counter.erasures, 0) + 1,
    counter.busy_until = null
FOREACH (properties IN $events | CREATE (event:Event) SET event = properties, event.written_at = datetime.realtime())
WITH counter
MATCH (erasure:Erasure {id: $erasure_id})
SET erasure.lock = true
REMOVE erasure.lock
// Two processes may be at work on it, and what one has finished stays finished.
SET erasure.due_at = CASE WHEN erasure.due_at IS NOT NULL THEN $due_at END,
    erasure.also_redact = CASE WHEN $due_at IS NOT NULL THEN erasure.also_redact END
SET erasure.session_count = erasure.session_count + $tally.session_count,
    erasure.message_count = erasure.message_count + $tally.message_count,
    erasure.memory_count = erasure.memory_count + $tally.memory_count,
    erasure.derived_count = erasure.derived_count + $tally.derived_count,
    erasure.part_count = erasure.part_count + $tally.part_count,
    erasure.note_count = erasure.note_count + $tally.note_count,
    erasure.reference_count = erasure.reference_count + $tally.reference_count,
    erasure.also_erased_ids = (erasure.also_erased_ids + $tally.also_erased_ids)[..$most_listed],
    erasure.paraphrase_ids = (
      erasure.paraphrase_ids + [id IN $tally.paraphrase_ids[..$most_listed] WHERE NOT id IN erasure.paraphrase_ids]
    )[..$most_listed]
WITH counter
// A use goes when its item loses words, or when its own words in the reply do.
CALL () {
  UNWIND [each IN $items WHERE each.new.text IS NOT NULL OR each.new.locator IS NOT NULL] AS each
  MATCH (item:Item {id: each.id})
  CALL (item, each) {
    MATCH (item)-[use:USED_IN]->() RETURN use
    UNION ALL
    MATCH (item {role: 'ASSISTANT'})<-[:HAS_MESSAGE]-()<-[use:USED_IN]-()
    WHERE item.tool_calls_json IS NULL
      AND substring(item.text, use.start, use.end - use.start) <> substring(each.new.text, use.start, use.end - use.start)
    RETURN use
  }
  WITH collect(DISTINCT use) AS uses
  FOREACH (use IN uses | DELETE use)
}
CALL (counter) {
  UNWIND $items AS each
  MATCH (item:Item {id: each.id})
  SET item += each.new, item.changed = counter.changes
}
CALL () {
  UNWIND $dropped_tags AS tag
  MATCH (memory:Item:Memory) WHERE memory.owner_id = $owner_id AND memory.changed >= 0
  FOREACH (tagged IN [each IN [memory] + [(memory)-[:HAS_CHANGE]->(step) | step] WHERE tag IN each.tags] |
    SET tagged.tags = [each IN tagged.tags WHERE each <> tag]
  )
}
CALL () { UNWIND $parts AS each MATCH (part:Part {id: each.id}) SET part += each.new }
CALL () { UNWIND $notes AS each MATCH (note:Note {id: each.id}) SET note += each.new }
CALL () { UNWIND $turns AS each MATCH (turn:Turn {id: each.id}) SET turn += each.new }
CALL () { UNWIND $claims AS each MATCH (claim:Claim {id: each.id}) SET claim += each.new }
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
