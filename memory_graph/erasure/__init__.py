"""Erasure: text leaves the database for good, and tombstones keep the traces whole."""
