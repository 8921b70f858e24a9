// The agents that have events which are past their time.
MATCH (event:Event) WHERE event.at <= $before
RETURN DISTINCT event.agent_id AS agent_id
