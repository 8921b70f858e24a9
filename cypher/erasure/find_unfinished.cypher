// The erasures of these subjects that have begun and not finished.
MATCH (erasure:Erasure) WHERE erasure.due_at > datetime({year: 1}) AND erasure.subject_id IN $ids
RETURN properties(erasure) AS erasure
