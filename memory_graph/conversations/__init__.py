"""Agents, users, sessions, turns and imported transcripts."""
