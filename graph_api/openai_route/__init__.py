"""`/v1/chat/completions`, `/v1/responses` and `/v1/models`, for any client of OpenAI's API."""

from graph_api.openai_route.routes import add_openai_routes

__all__ = ["add_openai_routes"]
