// A page of the texts of one kind that were written from each memory, oldest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (:Memory {id: id})<-[:DERIVED_FROM|HARVESTED_FROM]-(derived:Derived) WHERE derived.id STARTS WITH $kind
  RETURN derived
} AS texts
RETURN id, size(texts) AS total, COLLECT {
  UNWIND texts AS derived
  WITH derived WHERE derived.id > coalesce($after[0], '') AND derived.id < coalesce($before[0], '~')
  RETURN [[derived.id], properties(derived)] ORDER BY derived.id ASC LIMIT $limit
} AS rows
