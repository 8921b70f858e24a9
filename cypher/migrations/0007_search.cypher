// Full-text search. Lucene is written to after a commit, so that no other commit waits for it.
CREATE CONSTRAINT search_entry_id IF NOT EXISTS FOR (n:SearchEntry) REQUIRE n.id IS UNIQUE;
CREATE INDEX search_entries_by_time IF NOT EXISTS FOR (n:SearchEntry) ON (n.agent_id, n.at);
CREATE INDEX search_updates IF NOT EXISTS FOR (n:SearchUpdate) ON (n.agent_id, n.item_id);
CREATE FULLTEXT INDEX search_entries IF NOT EXISTS FOR (n:SearchEntry) ON EACH [n.words, n.facets]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: true}};
CALL db.awaitIndexes(600);
MATCH (item:Message|Memory)
CALL (item) {
  CREATE (:SearchUpdate {id: 'update_' + item.id, agent_id: item.agent_id, item_id: item.id})
} IN TRANSACTIONS OF 10000 ROWS;
