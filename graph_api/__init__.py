"""Everything that faces a caller: the command line, HTTP and GraphQL."""
