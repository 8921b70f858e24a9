// How many events each webhook has yet to deliver. The agent's lock keeps any from being numbered between the counts.
UNWIND $ids AS id
OPTIONAL MATCH (hook:Webhook {id: id})
OPTIONAL MATCH (counter:Counter {owner_id: hook.agent_id})
SET counter.lock = true
REMOVE counter.lock
RETURN COUNT {
  MATCH (event:Event) WHERE event.agent_id = hook.agent_id AND event.number > hook.position AND event.kind IN hook.kinds
} + COUNT {
  MATCH (event:Event)
  WHERE event.agent_id = hook.agent_id AND event.written_at > datetime({year: 1}) AND event.kind IN hook.kinds
} AS undelivered
