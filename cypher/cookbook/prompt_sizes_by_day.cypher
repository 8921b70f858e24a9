// How many prompts are built each day, and how large are they?
WITH 'agent_0000demo' AS agent_id, false AS with_test_turns
MATCH (:Agent {id: agent_id})-[:HAS_USER*0..1]->()-[:HAS_SESSION]->(session)
WHERE with_test_turns OR session.mode <> 'TEST'
MATCH (session)-[:HAS_TURN]->()-[:HAS_MANIFEST]->(manifest)
RETURN date(manifest.at) AS day, count(*) AS prompts, round(avg(manifest.token_count)) AS mean_tokens,
       max(manifest.token_count) AS most_tokens
ORDER BY day
