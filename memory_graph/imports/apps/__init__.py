"""The exports of other products, one to a module."""
