// The feed of events, its webhooks, and the commitments that are yet to fall due.
CREATE INDEX events_to_number IF NOT EXISTS FOR (n:Event) ON (n.agent_id, n.written_at);
CREATE INDEX events_in_order IF NOT EXISTS FOR (n:Event) ON (n.agent_id, n.number);
CREATE INDEX events_by_age IF NOT EXISTS FOR (n:Event) ON (n.at);
CREATE INDEX events_of_owner IF NOT EXISTS FOR (n:Event) ON (n.owner_id);
CREATE CONSTRAINT webhook_id IF NOT EXISTS FOR (n:Webhook) REQUIRE n.id IS UNIQUE;
CREATE INDEX commitments_to_announce IF NOT EXISTS FOR (n:Commitment) ON (n.announce_at);
CALL db.awaitIndexes(600);
MATCH (promise:Commitment {state: 'OPEN'}) WHERE promise.due_at > datetime()
CALL (promise) { SET promise.announce_at = promise.due_at } IN TRANSACTIONS OF 10000 ROWS;
