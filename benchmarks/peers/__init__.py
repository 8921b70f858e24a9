"""Rastro's peers. They run in an environment of their own, and nothing here may import Rastro."""
