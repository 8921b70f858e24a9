"""Background work on Dramatiq."""
