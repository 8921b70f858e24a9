// Each turn's uses, in the order of its reply's words.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Turn {id: id})<-[use:USED_IN]-()
  RETURN properties(use) ORDER BY use.start, use.score DESC, use.item_id
} AS uses
