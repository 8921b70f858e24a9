// For each agent, its and its users' memories in force: how often each was used, and what may count against it.
// Only the current revision counts, and only what came after a builder last wrote it or dismissed the doubt.
UNWIND $wanted AS each
WITH each[0] AS id, each[1] AS now
CALL (id, now) {
  MATCH (:Agent {id: id})-[:HAS_USER*0..1]->()-[:REMEMBERS]->(memory:Memory)
  WHERE memory.deleted_at IS NULL AND memory.erasure_id IS NULL AND memory.status <> 'CONTRADICTED'
    AND coalesce(memory.review_state, 'RELEASED') = 'RELEASED' AND coalesce(memory.expires_at > now, true)
  WITH memory, coalesce(memory.doubt_dismissed_at, datetime({year: 1})) AS dismissed
  CALL (memory, dismissed) {
    MATCH (memory)-[use:USED_IN {revision: memory.revision}]->(turn)
    WITH use, turn ORDER BY use.turn_id DESC LIMIT $most_uses
    WITH use, turn, [
      CASE WHEN turn.rating = 'DOWN' THEN ['RATED_DOWN', turn.rated_at] END,
      CASE WHEN EXISTS { (turn)<-[:ANNOTATES]-() }
        THEN ['NOTED', COLLECT { MATCH (turn)<-[:ANNOTATES]-(note) RETURN max(note.created_at) }[0]] END,
      // It dates from when it was first made, however often the answer to it has been regenerated.
      COLLECT {
        MATCH (turn)<-[correction:CORRECTS]-(next) WHERE memory.id IN correction.item_ids
        WITH min(next.at) AS at, count(*) - count(next.replaced_at) AS in_force WHERE in_force > 0
        RETURN ['CORRECTED', at]
      }[0]
    ] AS complaints
    WITH use, turn, complaints, CASE
      WHEN use.relation = 'DRAWS_ON' THEN [each IN complaints WHERE each[1] > dismissed | each[0]]
      // A reply that went against it and drew a complaint suggests that the memory is right.
      WHEN turn.at > dismissed AND all(each IN complaints WHERE each IS NULL) THEN ['GONE_AGAINST']
      ELSE []
    END AS kinds
    WHERE turn.at > dismissed OR size(kinds) > 0
    RETURN count(*) AS use_count, collect(CASE WHEN size(kinds) > 0 THEN [turn.id, kinds] END) AS turns
  }
  WITH memory, use_count, turns, COLLECT {
    MATCH (memory)-[:EXTRACTED_AT]->()-[:HAS_CLAIM]->(claim {memory_id: memory.id, outcome: 'KEPT'})
    WHERE memory.revised_at IS NULL AND claim.kind <> 'CLOSING'
    WITH claim ORDER BY CASE WHEN claim.reviewed_at IS NULL THEN coalesce(claim.score, 1) ELSE 1 END DESC LIMIT 1
    WITH claim WHERE claim.score < $firm_score AND claim.reviewed_at IS NULL AND claim.created_at > dismissed
    RETURN [claim.turn_id, claim.id] AS weak
    UNION ALL
    // What `rastro recheck` flagged.
    WITH memory WHERE memory.flag_state = 'OPEN' AND memory.may_conflict_with_id IS NULL AND memory.revised_at IS NULL
      AND EXISTS { (memory)-[:HAS_CHANGE]->(change {kind: 'FLAGGED'}) WHERE change.recorded_at > dismissed }
    MATCH (memory)-[source:EXTRACTED_AT]->(turn)
    RETURN [turn.id, null] AS weak ORDER BY source.said_at LIMIT 1
  }[..1] AS weak_claims
  RETURN sum(use_count) AS all_uses,
    collect(CASE WHEN size(turns) + size(weak_claims) > 0 THEN [memory.id, use_count, turns, weak_claims] END) AS doubted
}
// Open conflicts: two facts in force, or a builder's fact and a held one that contradicts it.
CALL (id, now) {
  CALL (id) {
    MATCH (fact:Fact {agent_id: id, flag_state: 'OPEN'}), (other:Fact {id: fact.may_conflict_with_id})
    MATCH (fact)-[:HAS_CHANGE]->(change {kind: 'FLAGGED'})
    WITH fact, other, max(change.recorded_at) AS at
    UNWIND [[fact, other], [other, fact]] AS pair
    RETURN pair[0] AS memory, pair[1] AS rival, at
    UNION ALL
    MATCH (held:Item {agent_id: id, review_state: 'OPEN'}), (memory:Fact {id: held.conflicts_with_id})
    MATCH (held)-[:HAS_CHANGE]->(change)
    RETURN memory, held AS rival, min(change.recorded_at) AS at
  }
  WITH memory, rival, at
  WHERE coalesce(memory.review_state, 'RELEASED') = 'RELEASED'
    AND none(fact IN [memory, rival] WHERE fact.deleted_at IS NOT NULL OR fact.erasure_id IS NOT NULL
      OR fact.status = 'CONTRADICTED' OR coalesce(fact.expires_at <= now OR fact.revised_at > at, false))
    AND coalesce(at > memory.doubt_dismissed_at, true)
  RETURN collect([
    memory.id,
    COUNT { (memory)-[:USED_IN {revision: memory.revision}]->(turn) WHERE coalesce(turn.at > memory.doubt_dismissed_at, true) },
    rival.id,
    COLLECT { MATCH (rival)-[source:EXTRACTED_AT]->(turn) RETURN turn.id ORDER BY source.said_at LIMIT 1 }[0]
  ]) AS conflicts
}
RETURN all_uses, doubted, conflicts
