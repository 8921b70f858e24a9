// Marks the database as half restored.
MATCH (installation:Installation {id: 'installation'})
SET installation.restoring = true
