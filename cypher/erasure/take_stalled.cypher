// Leases the unfinished erasures whose lease has run out.
MATCH (erasure:Erasure) WHERE erasure.due_at <= $now
WITH erasure ORDER BY erasure.due_at LIMIT 4
SET erasure.lock = true
REMOVE erasure.lock
WITH erasure WHERE erasure.due_at <= $now
SET erasure.due_at = $due_at
RETURN properties(erasure) AS erasure
