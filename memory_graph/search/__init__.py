"""A builder's search of an agent's messages and memories, across its users."""
