// Records the model that every vector now comes from.
MATCH (installation:Installation {id: 'installation'})
SET installation.embedding_model = $model, installation.reembedding_with = null
