"""Pure functions over English and Spanish text."""
