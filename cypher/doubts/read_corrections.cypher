// For each turn and item, the turn in force whose message seems to correct that use.
UNWIND $uses AS use
RETURN COLLECT {
  MATCH (:Turn {id: use[0]})<-[correction:CORRECTS]-(next) WHERE use[1] IN correction.item_ids AND next.replaced_at IS NULL
  RETURN properties(next)
} AS turns
