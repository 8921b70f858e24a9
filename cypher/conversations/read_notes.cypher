// Each turn's notes, oldest first.
UNWIND $ids AS id
RETURN COLLECT { MATCH (:Turn {id: id})<-[:ANNOTATES]-(note) RETURN properties(note) ORDER BY note.id } AS notes
