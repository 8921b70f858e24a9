// Notes that a migration is complete.
MERGE (installation:Installation {id: 'installation'})
SET installation.agent_id = ''
SET installation.format = CASE WHEN installation.format > $format THEN installation.format ELSE $format END
