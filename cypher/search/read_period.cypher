// The seconds of an agent's first and last entries, once Lucene has taken in all that were committed.
CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()
CALL () {
  MATCH (entry:SearchEntry) WHERE entry.agent_id = $agent_id AND entry.at >= datetime({year: 0})
  RETURN entry.at AS first ORDER BY entry.agent_id, entry.at LIMIT 1
}
CALL () {
  MATCH (entry:SearchEntry) WHERE entry.agent_id = $agent_id AND entry.at >= datetime({year: 0})
  RETURN entry.at AS last ORDER BY entry.agent_id DESC, entry.at DESC LIMIT 1
}
RETURN first.epochSeconds AS first, last.epochSeconds AS last
