// Finds claims, and the claims and flagged facts that are under review.
CREATE CONSTRAINT claim_id IF NOT EXISTS FOR (n:Claim) REQUIRE n.id IS UNIQUE;
CREATE INDEX claims_under_review IF NOT EXISTS FOR (n:Claim) ON (n.agent_id, n.review_state);
CREATE INDEX flagged_facts IF NOT EXISTS FOR (n:Fact) ON (n.agent_id, n.flag_state);
CALL db.awaitIndexes(600);
