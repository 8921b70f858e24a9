// Nodes from an export or a backup, each with those that belong to it alone.
UNWIND $nodes AS each
CREATE (node:$(each.labels))
SET node = each.properties
FOREACH (properties IN each.revision | CREATE (node)-[:HAS_REVISION]->(child:Revision) SET child = properties)
FOREACH (properties IN each.change | CREATE (node)-[:HAS_CHANGE]->(child:Change) SET child = properties)
FOREACH (properties IN each.manifest | CREATE (node)-[:HAS_MANIFEST]->(child:Manifest) SET child = properties)
