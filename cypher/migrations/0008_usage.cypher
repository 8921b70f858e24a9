// Finds the usage of a turn, and that of an agent or a user in a period.
CREATE CONSTRAINT usage_id IF NOT EXISTS FOR (n:Usage) REQUIRE n.id IS UNIQUE;
CREATE INDEX usage_of_turn IF NOT EXISTS FOR (n:Usage) ON (n.turn_id);
CREATE INDEX usage_of_agent IF NOT EXISTS FOR (n:Usage) ON (n.agent_id, n.at);
CREATE INDEX usage_of_owner IF NOT EXISTS FOR (n:Usage) ON (n.owner_id, n.at);
CALL db.awaitIndexes(600);
