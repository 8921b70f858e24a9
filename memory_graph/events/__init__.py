"""Telling other systems what changed: a feed for each agent, and webhooks that follow it."""
