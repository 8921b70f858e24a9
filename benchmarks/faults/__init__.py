"""Clients at work while each part of a cluster fails in turn, and the checks that nothing was lost or leaked."""
