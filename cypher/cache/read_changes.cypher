// What changed in an owner's working set since a counter, in pages, so that Rastro indexes one while Neo4j reads
// the next. The lock waits out a commit in progress, whose counter can be seen before its index entries can.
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
WITH counter, parts, [item IN items WHERE item:Session] AS sessions, [item IN items WHERE item:Message] AS said,
  [item IN items WHERE NOT item:Session AND NOT item:Message] AS others
WITH *, [session IN sessions WHERE session.ended_at IS NULL | session.id] AS running
WITH *, [each IN said WHERE each.session_id IN running] + [each IN said WHERE NOT each.session_id IN running] AS wanted
WITH counter, sessions + reverse(wanted[..$most]) + others + parts AS nodes
UNWIND range(0, (size(nodes) - 1) / $page) AS number
WITH counter, nodes[number * $page..(number + 1) * $page] AS page
// The driver decodes a datetime slowly, so the common ones go as microseconds.
RETURN
  counter.changes AS changes,
  counter.withdrawals AS withdrawals,
  coalesce(counter.erasures, 0) AS erasures,
  coalesce(counter.erased, false) AS erased,
  [session IN page WHERE session:Session | session {
    .*,
    started_at: session.started_at.epochSeconds * 1000000 + session.started_at.microsecond,
    last_active_at: session.last_active_at.epochSeconds * 1000000 + session.last_active_at.microsecond,
    ended_at: session.ended_at.epochSeconds * 1000000 + session.ended_at.microsecond
  }] AS sessions,
  // Each property that is asked of a node takes a walk through all that it has.
  [message IN [each IN page WHERE each:Message | properties(each)] |
    [message.at.epochSeconds * 1000000 + message.at.microsecond] + [field IN $message_fields | message[field]]
  ] AS messages,
  [memory IN page WHERE memory:Memory | memory {
    .*,
    learned_at: memory.learned_at.epochSeconds * 1000000 + memory.learned_at.microsecond,
    last_seen_at: memory.last_seen_at.epochSeconds * 1000000 + memory.last_seen_at.microsecond,
    revised_at: memory.revised_at.epochSeconds * 1000000 + memory.revised_at.microsecond,
    sources: [(memory)-[source:EXTRACTED_AT]->() |
      source {.*, said_at: source.said_at.epochSeconds * 1000000 + source.said_at.microsecond}],
    closings: CASE WHEN memory:Commitment THEN [(memory)-[closing:CLOSED_AT]->() | properties(closing)] ELSE [] END,
    corrected: EXISTS {
      (memory)-[:HAS_CHANGE]->(step) WHERE step.author IS NOT NULL AND NOT step.kind IN ['DOUBT_DISMISSED', 'DOUBT_RESTORED']
    },
    // Only a builder's edit takes a text back. An extractor's other wording says the same.
    former_texts: CASE
      WHEN memory.revision = 1 OR memory:Trajectory THEN []
      WHEN NOT EXISTS { (memory)-[:HAS_REVISION]->(edit) WHERE edit.author IS NOT NULL } THEN []
      ELSE [(memory)-[:HAS_REVISION]->(old) WHERE old.number < memory.revision | old.text]
    END,
    earlier_revisions: CASE
      WHEN memory:Trajectory AND memory.revised_at IS NOT NULL THEN
        [(memory)-[:HAS_REVISION]->(old) WHERE old.number < memory.revision AND old.author IS NOT NULL | old {.number, .at, .text}]
      ELSE []
    END
  }] AS memories,
  COLLECT {
    UNWIND [each IN page WHERE each:Trajectory AND each.source_ids IS NULL] AS edited
    MATCH (edited)-[:HAS_REVISION]->(written) WHERE written.author IS NULL
    WITH edited, written ORDER BY written.number DESC LIMIT 1
    RETURN {
      id: edited.id,
      machine_text: written.text,
      machine_source_ids: [(edited)-[:DERIVED_FROM {revision: written.number}]->(fact) | fact.id]
    }
  } AS edited_trajectories,
  [reference IN page WHERE reference:Reference | properties(reference)] AS references,
  [derived IN page WHERE derived:Derived AND (derived.current OR $since >= 0) | properties(derived)] AS derived,
  [part IN page WHERE part:Part | part {.id, .agent_id, .owner_id, .item_id, .prefix, .text, .digest}] AS parts
