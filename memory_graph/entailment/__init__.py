"""Whether one text follows from another, or goes against it."""
