// Changes a user's details, under the lock that everything else of theirs is written under.
MATCH (user:User {id: $id}), (counter:Counter {owner_id: $id})
SET counter.lock = true
REMOVE counter.lock
WITH user WHERE user.erasure_id IS NULL
SET user += $changes
RETURN properties(user) AS user
