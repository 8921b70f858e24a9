"""Sessions, turns, notes and imported transcripts."""
