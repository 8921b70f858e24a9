"""Downloads that are too long for a GraphQL answer."""

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, Response, StreamingResponse

from graph_api.auth import turn_away
from memory_graph.conversations.records import Agent
from memory_graph.errors import DatabaseUnavailable, Refusal
from memory_graph.memories.notes import export_notes
from memory_graph.nodes import require
from memory_graph.services import Services


def add_exports(app: FastAPI, services: Services, admin_key: str) -> None:
    @app.get("/agents/{agent_id}/notes.jsonl")
    async def notes(request: Request, agent_id: str) -> Response:
        if refusal := turn_away(request, admin_key):
            return refusal
        try:
            agent = await require(services.database, Agent, agent_id, "agent_id")
        except (Refusal, DatabaseUnavailable) as error:
            return JSONResponse(
                {"errors": [{"message": str(error)}]}, 404 if isinstance(error, Refusal) else 503
            )
        headers = {"Content-Disposition": 'attachment; filename="notes.jsonl"'}
        return StreamingResponse(export_notes(services.database, agent.id), 200, headers, "application/jsonl")
