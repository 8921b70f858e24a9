// How many messages and memories have vectors from another model.
MATCH (item:Item) WHERE item.id > '' AND item.embedding_model <> $model AND coalesce(item.vectors, item.vector) IS NOT NULL
RETURN count(item) AS items
