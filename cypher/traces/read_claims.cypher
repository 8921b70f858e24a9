// Each turn's claims, oldest first.
UNWIND $ids AS id
RETURN COLLECT { MATCH (:Turn {id: id})-[:HAS_CLAIM]->(claim) RETURN properties(claim) ORDER BY claim.id } AS claims
