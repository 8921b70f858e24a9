// Every agent, erased ones too, and how many owners there are in all. An export that is half loaded has no counter yet.
RETURN COLLECT {
  MATCH (agent:Agent) USING INDEX SEEK agent:Agent(id) WHERE agent.id > ''
  MATCH (counter:Counter {owner_id: agent.id}) USING INDEX SEEK counter:Counter(owner_id)
  RETURN agent.id
} AS ids, COUNT { (:Counter) } AS owners
