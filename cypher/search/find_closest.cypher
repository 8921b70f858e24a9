// The items whose entries score best for a query of Lucene's.
CALL db.index.fulltext.queryNodes('search_entries', $query, {limit: $limit}) YIELD node AS entry, score
RETURN entry.item_id AS id ORDER BY score DESC, entry.at DESC
