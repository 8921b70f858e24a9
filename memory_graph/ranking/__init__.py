"""Ranks one owner's messages and memories for a query."""
