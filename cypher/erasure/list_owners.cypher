// An agent's users and its sessions without one, as far as they are not erased.
MATCH (:Agent {id: $id})-[:HAS_USER|HAS_SESSION]->(owner)
MATCH (counter:Counter {owner_id: owner.id}) WHERE counter.erased IS NULL
WITH owner.id AS id ORDER BY id
RETURN collect(id) AS ids
