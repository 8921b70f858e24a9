// Deletes an owner's parts that no prompt has any more. Reasoning stays while its tool loop can go on, and so does a
// client's line that an erasure masked, which keeps those words out if they are sent again.
MATCH (part:Part) WHERE part.owner_id = $id AND part.changed >= 0 AND NOT part.id IN $named_ids
  AND NOT (part.prefix STARTS WITH $from_client AND part.erasure_id IS NOT NULL)
  AND NOT (part.prefix = $reasoning AND EXISTS {
    (:Message {id: part.item_id})<-[:HAS_MESSAGE]-(turn) WHERE turn.prompt_expired_at IS NULL
  })
DELETE part
