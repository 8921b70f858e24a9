// Every agent, erased ones too, and how many owners there are in all. An export that is half loaded has no counter yet.
RETURN COLLECT {
  MATCH (agent:Agent) WHERE agent.id > '' AND EXISTS { (:Counter {owner_id: agent.id}) } RETURN agent.id
} AS ids, COUNT { (:Counter) } AS owners
