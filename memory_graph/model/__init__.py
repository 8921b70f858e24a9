"""Records, their vocabulary and errors: the words that every floor above shares."""
