// An owner's extracted facts that are in force, but for those that a builder wrote, or accepted as a claim.
MATCH (fact:Item:Fact) WHERE fact.owner_id = $id AND fact.changed >= 0
  AND fact.provenance IN ['LLM_GENERATED', 'RULE_EXTRACTED']
  AND fact.deleted_at IS NULL AND fact.status <> 'CONTRADICTED'
  AND NOT EXISTS {
    (fact)-[:EXTRACTED_AT]->()-[:HAS_CLAIM]->(claim) WHERE claim.memory_id = fact.id AND claim.review_state = 'RELEASED'
  }
WITH fact.id AS id ORDER BY id
RETURN collect(id) AS ids
