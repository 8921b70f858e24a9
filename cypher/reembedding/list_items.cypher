// The next messages and memories that have vectors from another model.
MATCH (item:Item)
WHERE item.id > $after AND item.embedding_model <> $model AND coalesce(item.vectors, item.vector) IS NOT NULL
WITH item ORDER BY item.id LIMIT $limit
RETURN item.id AS id, item.text AS text, item.passages AS passages, item.vectors AS vectors, item.vector AS vector
