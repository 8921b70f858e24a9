"""Which words of a reply draw on, or go against, what its prompt held."""
