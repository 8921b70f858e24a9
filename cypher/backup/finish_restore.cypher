// Gives the store the backup's format, key and model, and counts the events that each feed has.
MATCH (installation:Installation {id: 'installation'})
SET installation = $installation
WITH installation
MATCH (agent:Agent) WHERE agent.id > ''
MATCH (counter:Counter {owner_id: agent.id}) WHERE counter.event_count IS NOT NULL
SET counter.event_count = COUNT { MATCH (event:Event) WHERE event.agent_id = agent.id AND event.number > 0 }
