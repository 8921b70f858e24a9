"""What a process keeps in memory between requests."""
