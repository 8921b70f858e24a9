"""Memory as tools, over the Model Context Protocol."""
