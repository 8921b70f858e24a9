"""The claim check and the conflict check: fitting their adapter, and measuring them."""
