// The installation, and after it the keys that are no one agent's.
MATCH (node:Installation {id: 'installation'}) RETURN labels(node) AS labels, properties(node) AS properties
UNION ALL
MATCH (node:ApiKey {role: 'ADMIN'}) RETURN labels(node) AS labels, properties(node) AS properties
