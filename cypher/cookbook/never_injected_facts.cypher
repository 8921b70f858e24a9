// Which facts in force has no turn ever received as they are?
WITH 'agent_0000demo' AS agent_id, false AS with_test_turns
MATCH (:Agent {id: agent_id})-[:HAS_USER*0..1]->(owner)-[:REMEMBERS]->(fact:Fact)
WHERE fact.deleted_at IS NULL AND fact.status <> 'CONTRADICTED' AND coalesce(fact.review_state, 'RELEASED') = 'RELEASED'
  AND fact.expired_injection_count IS NULL AND NOT EXISTS {
    (fact)-[:INJECTED_IN]->()<-[:HAS_TURN]-(session) WHERE with_test_turns OR session.mode <> 'TEST'
  }
RETURN owner.external_id AS user, fact.text AS fact, fact.status AS status
ORDER BY user, fact
