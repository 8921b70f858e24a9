"""The models that run on this machine: fetching their weights, building their graphs, and loading them."""
