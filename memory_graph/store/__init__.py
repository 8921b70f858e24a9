"""The only importer of the Neo4j driver."""
