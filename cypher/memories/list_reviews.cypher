// A page of each agent's held texts, held claims and flagged facts in these states of review, oldest first.
UNWIND $ids AS id
CALL (id) {
  CALL (id) {
    MATCH (item:Item {agent_id: id}) WHERE item.review_state IN $states
      AND (item.flag_state IS NULL OR item.review_state <> 'RELEASED')
      AND (item.review_state <> 'KEPT' OR item.deleted_at IS NULL)
    RETURN item
    UNION ALL
    // A claim waits only while its turn counts.
    MATCH (item:Claim {agent_id: id}) WHERE item.review_state IN $states
      AND (item.review_state <> 'OPEN' OR EXISTS {
        (item)<-[:HAS_CLAIM]-(turn)<-[:HAS_TURN]-(session) WHERE turn.replaced_at IS NULL AND session.deleted_at IS NULL
      })
    RETURN item
    UNION ALL
    // A flag can be decided on only while the fact, and any that it may conflict with, is in force.
    MATCH (item:Fact {agent_id: id}) WHERE item.flag_state IN $states
      AND coalesce(item.review_state, 'RELEASED') = 'RELEASED'
    OPTIONAL MATCH (other:Fact {id: item.may_conflict_with_id})
    WITH item, other WHERE NOT item.flag_state IN ['OPEN', 'KEPT']
      OR none(fact IN [item, coalesce(other, item)] WHERE fact.deleted_at IS NOT NULL OR fact.status = 'CONTRADICTED')
    RETURN item
  }
  WITH item, split(item.id, '_')[1] AS age ORDER BY age ASC
  WITH item, age, age > coalesce($after[0], '') AND age < coalesce($before[0], '~') AS in_window
  RETURN count(item) AS total, collect(CASE WHEN in_window THEN [age, item] END)[..$limit] AS page
}
RETURN id, total, [each IN page | [[each[0]], properties(each[1])]] AS rows
