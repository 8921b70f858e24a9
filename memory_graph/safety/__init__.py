"""Keeping secrets, prompt injection and unwanted personal details out of memory."""
