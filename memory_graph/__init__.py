"""The domain. It knows nothing of Strawberry, FastAPI or Dramatiq."""
