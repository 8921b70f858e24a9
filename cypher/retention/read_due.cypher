// What is past its time, for each of these users, or for an agent's own sessions. A user who taught the agent is never
// inactive, since its knowledge quotes them.
UNWIND $ids AS id
CALL (id) { MATCH (owner:User {id: id}) RETURN owner UNION ALL MATCH (owner:Agent {id: id}) RETURN owner }
MATCH (counter:Counter {owner_id: id}) WHERE counter.deleted IS NULL
RETURN id, counter.erased IS NOT NULL AS erased,
  coalesce(
    owner:User AND owner.created_at <= $active_before
    AND NOT EXISTS {
      (owner)-[:HAS_SESSION]->(session)
      WHERE session.running OR (session.mode <> 'TEST' AND session.last_active_at > $active_before)
        OR (session.mode = 'TRAINING' AND EXISTS { (session)-[:HAS_TURN]->()<-[:EXTRACTED_AT]-() })
    }
    AND (counter.erased IS NOT NULL OR NOT EXISTS {
      MATCH (change:Change) WHERE change.owner_id = id AND change.counter >= 0
        AND change.recorded_at > $active_before AND (change.author IS NOT NULL OR change.kind IN ['LEARNED', 'ADDED'])
        AND NOT change.kind IN ['DOUBT_DISMISSED', 'DOUBT_RESTORED']
    }),
    false
  ) AS inactive,
  COLLECT {
    MATCH (owner)-[:HAS_SESSION]->(session) WHERE session.ended_at IS NOT NULL
    WITH session, CASE
      WHEN session.transcript_expired_at IS NOT NULL THEN CASE WHEN session.lingers THEN 'LEFTOVERS' END
      WHEN session.mode = 'TEST' AND session.last_active_at <= $tests_before THEN 'TEST_SESSION'
      WHEN session.last_active_at <= $transcripts_before THEN 'TRANSCRIPT'
      WHEN session.prompts_expired_at IS NULL AND session.last_active_at <= $prompts_before
        AND NOT coalesce(session.channel, '') IN ['IMPORT', 'ADD'] THEN 'PROMPTS'
    END AS goes
    WHERE goes IS NOT NULL
    RETURN {
      id: session.id, owner_id: session.owner_id, goes: goes, turn_count: session.turn_count,
      prompt_count: COUNT { (session)-[:HAS_TURN]->()-[:HAS_MANIFEST]->() },
      has_chain: session.prompts_expired_at IS NULL
    } ORDER BY session.number
  } AS sessions
