"""Start-up: opens the store, and joins each kind of job to the code that does it."""
