"""Keeping secrets, planted orders and unwanted personal details out of memory."""
