"""An agent or a user as a file of JSON Lines, which another installation takes in with its ids and traces."""
