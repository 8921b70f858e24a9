"""Measurements of speed and quality. Run each alone on the machine."""
