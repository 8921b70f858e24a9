"""Finding the memories and messages that bear on a text."""
