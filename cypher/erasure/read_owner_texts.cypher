// Every text of one owner's, read under their lock.
MATCH (counter:Counter {owner_id: $owner_id})
SET counter.lock = true
REMOVE counter.lock
WITH counter, COLLECT { MATCH (item:Item) WHERE item.owner_id = $owner_id AND item.changed >= 0 RETURN item } AS items
WITH counter, items, [item IN items WHERE item:Session] AS sessions, [item IN items WHERE item:Memory] AS memories
RETURN
  counter.agent_id AS agent_id,
  counter.changes AS counter,
  counter.erased IS NOT NULL AS erased,
  [session IN sessions | properties(session)] AS sessions,
  [item IN items WHERE item:Message | item {.*, at: item.at.epochSeconds * 1000000 + item.at.microsecond}] AS messages,
  [memory IN memories | memory {
    .*,
    sources: [(memory)-[source:EXTRACTED_AT]->() | properties(source)],
    former_texts: [(memory)-[:HAS_REVISION]->(old) WHERE old.number < memory.revision | old.text]
  }] AS memories,
  COLLECT {
    UNWIND memories AS memory
    MATCH (memory)-[:HAS_REVISION]->(revision)
    RETURN revision {
      .*,
      memory_id: memory.id,
      source_ids: [(memory)-[edge:DERIVED_FROM]->(fact) WHERE edge.revision = revision.number | fact.id]
    }
  } AS revisions,
  [item IN items WHERE item:Derived | properties(item)] AS derived,
  [item IN items WHERE item:Reference | properties(item)] AS references,
  COLLECT { MATCH (part:Part) WHERE part.owner_id = $owner_id AND part.changed >= 0 RETURN properties(part) } AS parts,
  COLLECT {
    UNWIND sessions AS session
    MATCH (session)-[:HAS_TURN]->()<-[:ANNOTATES]-(note)
    RETURN properties(note)
  } AS notes,
  COLLECT {
    UNWIND sessions AS session
    MATCH (session)-[:HAS_TURN]->(turn) WHERE turn.rating_comment IS NOT NULL
    RETURN properties(turn)
  } AS commented_turns,
  COLLECT {
    UNWIND sessions AS session
    MATCH (session)-[:HAS_TURN]->()-[:HAS_CLAIM]->(claim) WHERE claim.erasure_id IS NULL
    RETURN properties(claim)
  } AS claims,
  COLLECT {
    UNWIND memories AS memory
    UNWIND [memory.tags] + [(memory)-[:HAS_CHANGE]->(change) | change.tags] AS tags
    UNWIND tags AS tag
    RETURN DISTINCT tag
  } AS tags
