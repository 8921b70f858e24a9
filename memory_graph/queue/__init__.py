"""Jobs as nodes: what is owed, who is doing it, and how it ended."""
