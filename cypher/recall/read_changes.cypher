// What changed in an owner's working set since a counter. The lock waits out a commit in progress, whose
// counter can be seen before its index entries can.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter
CALL () {
  MATCH (item:Item) WHERE item.owner_id = $owner_id AND item.changed > $since
  WITH item ORDER BY item.at DESC
  RETURN collect(item) AS items
}
CALL () {
  MATCH (part:Part) WHERE part.owner_id = $owner_id AND part.changed > $since
  WITH part ORDER BY part.owner_id DESC, part.changed DESC LIMIT $most
  RETURN collect(part) AS parts
}
WITH counter, parts, items, [item IN items WHERE item:Session] AS sessions, [item IN items WHERE item:Message] AS said
WITH *, [session IN sessions WHERE session.ended_at IS NULL | session.id] AS running
WITH *, [each IN said WHERE each.session_id IN running] + [each IN said WHERE NOT each.session_id IN running] AS wanted
RETURN
  counter.changes AS changes,
  counter.withdrawals AS withdrawals,
  coalesce(counter.erasures, 0) AS erasures,
  coalesce(counter.erased, false) AS erased,
  [session IN sessions | properties(session)] AS sessions,
  [message IN wanted[..$most] | message {
    .id, .agent_id, .owner_id, .session_id, .turn_id, .turn_index, .position, .role, .name, .text,
    .external_id, .tool_calls_json, .tool_call_id, .passages, .vectors, .embedding_model, .digest,
    .secrets, .withheld, .review_state, .erasure_id,
    at: message.at.epochSeconds * 1000000 + message.at.microsecond
  }] AS messages,
  [memory IN items WHERE memory:Memory | memory {
    .*,
    learned_at: memory.learned_at.epochSeconds * 1000000 + memory.learned_at.microsecond,
    last_seen_at: memory.last_seen_at.epochSeconds * 1000000 + memory.last_seen_at.microsecond,
    sources: [(memory)-[source:EXTRACTED_AT]->() | properties(source)],
    former_texts: [(memory)-[:HAS_REVISION]->(old) WHERE old.number < memory.revision AND NOT memory:Trajectory
      | old.text]
  }] AS memories,
  [reference IN items WHERE reference:Reference | properties(reference)] AS references,
  [derived IN items WHERE derived:Derived AND (derived.current OR $since >= 0) | properties(derived)] AS derived,
  [part IN parts | part {.id, .agent_id, .owner_id, .item_id, .prefix, .text, .digest}] AS parts
