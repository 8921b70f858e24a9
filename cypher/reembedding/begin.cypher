// Marks the store as between two embedding models.
MATCH (installation:Installation {id: 'installation'})
SET installation.reembedding_with = $model, installation.embedding_model = coalesce(installation.embedding_model, $model)
