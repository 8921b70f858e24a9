// A finished session with its turns, messages and extraction jobs. No row: its key is taken, or its user erased.
MATCH (user:User {id: $session.user_id}), (counter:Counter {owner_id: $session.user_id})
SET counter.lock = true
REMOVE counter.lock
WITH user, counter WHERE counter.erased IS NULL AND NOT EXISTS { (:Session {key: $key}) }
SET counter.sessions = counter.sessions + 1, counter.changes = counter.changes + 1
CREATE (user)-[:HAS_SESSION]->(session:Session:Item)
SET session = $session, session.key = $key, session.number = counter.sessions, session.changed = counter.changes
FOREACH (each IN $turns |
  CREATE (session)-[:HAS_TURN]->(turn:Turn)
  SET turn = each.properties, turn.at = datetime.fromepoch(each.at[0], each.at[1])
  FOREACH (said IN each.messages |
    CREATE (turn)-[:HAS_MESSAGE]->(message:Message:Item)
    SET message = said.properties, message.at = datetime.fromepoch(said.at[0], said.at[1]),
      message.changed = counter.changes
    CREATE (:SearchUpdate {id: 'update_' + message.id, agent_id: message.agent_id, item_id: message.id})
  )
)
FOREACH (properties IN $events | CREATE (event:Event) SET event = properties, event.written_at = datetime.realtime())
FOREACH (properties IN $jobs | CREATE (job:Job) SET job = properties, job.due_at = datetime.realtime())
RETURN session.number AS number
