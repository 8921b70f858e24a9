// Records the trace key's check value and the embedding model, unless they are already known.
MATCH (installation:Installation {id: 'installation'})
SET installation.lock = true
REMOVE installation.lock
SET installation.trace_key_check = coalesce(installation.trace_key_check, $key_check),
    installation.embedding_model = coalesce(installation.embedding_model, $model)
RETURN installation.trace_key_check AS key_check, installation.embedding_model AS model,
  installation.reembedding_with AS reembedding_with, installation.restoring AS restoring
