// The held claims that cite these messages.
UNWIND $ids AS id
MATCH (:Item {id: id})<-[:HAS_MESSAGE]-()-[:HAS_CLAIM]->(claim)
WHERE claim.outcome = 'HELD' AND claim.message_id = id
RETURN properties(claim) AS claim
