// A page of the memories that each derived text was written from.
UNWIND $ids AS id
MATCH (derived:Item {id: id})
WITH id, coalesce(derived.source_ids, []) AS source_ids
RETURN id, size(source_ids) AS total, COLLECT {
  UNWIND source_ids AS source_id
  WITH source_id WHERE source_id > coalesce($after[0], '') AND source_id < coalesce($before[0], '~')
  WITH source_id ORDER BY source_id ASC LIMIT $limit
  MATCH (memory:Memory {id: source_id})
  RETURN [[source_id], properties(memory)] ORDER BY source_id ASC
} AS rows
