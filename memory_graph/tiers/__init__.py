"""Text that is written from other text: the digest, summaries, the trajectory and portraits."""
