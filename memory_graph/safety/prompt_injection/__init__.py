"""Recognises prompt injection: text that tries to instruct the model."""
