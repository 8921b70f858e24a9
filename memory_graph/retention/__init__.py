"""Deleting what an agent no longer keeps, so that its store levels off."""
