"""Neo4j Community as a child process. It is GPL-3, so it is downloaded on first use and never bundled."""

from memory_graph.store.embedded.server import embedded_neo4j
from memory_graph.store.embedded.supervisor import Supervisor

__all__ = ["Supervisor", "embedded_neo4j"]
