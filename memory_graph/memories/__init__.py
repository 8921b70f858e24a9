"""Facts, commitments and the trajectory, with their revisions and history."""
