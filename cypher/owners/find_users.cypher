// The user with each key, or null.
UNWIND $keys AS key
OPTIONAL MATCH (user:User {key: key})
RETURN properties(user) AS user
