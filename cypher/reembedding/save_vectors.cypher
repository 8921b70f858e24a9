// Gives items their new vectors, with the name of the model that made them.
UNWIND $items AS each
MATCH (item:Item {id: each.id})
SET item += each.new, item.embedding_model = $model
