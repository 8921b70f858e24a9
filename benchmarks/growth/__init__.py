"""How time and space grow: with one user's history, with users, with injections and with turns."""
