"""Opens the files that people bring, as text."""
