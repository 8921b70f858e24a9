// The stored format's number, which is 0 in a new database, and the model that its vectors come from.
OPTIONAL MATCH (installation:Installation)
RETURN coalesce(installation.format, 0) AS format, installation.embedding_model AS model
