"""`/v1/responses`. A request is put in the terms of a chat completion, and the reply in those of items."""
