// One row if another of Rastro's processes is connected.
CALL dbms.listConnections() YIELD userAgent
WITH userAgent WHERE userAgent STARTS WITH 'rastro/' AND userAgent <> $own
RETURN userAgent LIMIT 1
