// Some of the entries that match a query of Lucene's, each as its time in microseconds and its item's id.
CALL db.index.fulltext.queryNodes('search_entries', $query) YIELD node AS entry
WITH entry.at AS at, entry.item_id AS id WHERE at IS NOT NULL AND id IS NOT NULL
WITH at, id LIMIT $limit
RETURN collect([at.epochSeconds * 1000000 + at.microsecond, id]) AS keys
