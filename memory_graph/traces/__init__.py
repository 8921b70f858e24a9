"""Following a memory to its sources and its uses, and checking that the trail is intact."""
