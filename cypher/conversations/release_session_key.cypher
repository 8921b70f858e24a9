// Frees an ended or deleted session's key for the session that takes its place.
MATCH (session:Session {id: $id})
REMOVE session.key
