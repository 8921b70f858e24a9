// Each wording in which a session's prompts had each item.
MATCH (:Session {id: $id})-[:HAS_TURN]->()<-[edge:INJECTED_IN]-()
UNWIND [edge.part_id] + coalesce(edge.other_part_ids, []) AS part_id
WITH DISTINCT edge.item_id AS item_id, edge.revision AS item_revision, part_id
MATCH (part:Part {id: part_id})
RETURN item_id, item_revision, part.text AS text
