"""Keys, their roles, and whose data each may reach."""
