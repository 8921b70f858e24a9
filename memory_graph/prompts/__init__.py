"""The layered prompt, its budget, and the manifest that records it."""
