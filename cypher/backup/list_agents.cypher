// Every agent, erased ones too, and how many owners there are in all.
RETURN COLLECT { MATCH (agent:Agent) WHERE agent.id > '' RETURN agent.id } AS ids, COUNT { (:Counter) } AS owners
