"""Language and embedding models, through LiteLLM."""
