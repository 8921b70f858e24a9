// The session that has this key.
MATCH (session:Session {key: $key})
RETURN properties(session) AS session
