// How many migrations this database has had.
OPTIONAL MATCH (installation:Installation)
RETURN coalesce(max(installation.format), 0) AS format
