"""Downloads that are too long for a GraphQL answer."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import FastAPI, Query, Request
from fastapi.responses import Response, StreamingResponse

from graph_api.auth import Authenticator
from memory_graph.archive.personal_data import export_personal_data
from memory_graph.conversations.notes import export_notes
from memory_graph.investigation.impact import Impact, affected_users_csv, read_carriers
from memory_graph.memories.own_memory import export_own_facts
from memory_graph.model.conversations import Agent, User
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import Reception


def add_exports(app: FastAPI, auth: Authenticator) -> None:
    database = auth.services.database

    @app.get("/agents/{id}/notes.jsonl")
    async def notes(request: Request, id: str) -> Response:
        agent = await auth.subject(request, Agent, id)
        return _download("notes.jsonl", export_notes(database, agent.id))

    @app.get("/users/{id}/data.jsonl")
    async def personal_data(request: Request, id: str) -> Response:
        user = await auth.subject(request, User, id)
        return _download(f"{user.id}.jsonl", export_personal_data(database, user.id))

    @app.get("/viewer/memories.jsonl")
    async def own_memories(request: Request) -> Response:
        return _download("memories.jsonl", await export_own_facts(auth.services, await auth.admit(request)))

    @app.get("/memories/{id}/affected.csv")
    async def affected(
        request: Request,
        id: str,
        revision: int | None = None,
        reception: Annotated[list[Reception] | None, Query()] = None,
        used: bool = False,
    ) -> Response:
        memory = await auth.subject(request, Memory, id)
        [carriers] = await read_carriers(database, [memory.id])
        impact = Impact.of(memory.id, carriers, revision, None, reception)
        table = await affected_users_csv(database, impact.used if used else impact)
        return _download(f"{memory.id}-affected.csv", [table], "text/csv")


def _download(
    name: str, lines: AsyncIterator[str] | list[str], media_type: str = "application/jsonl"
) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return StreamingResponse(lines, 200, headers, media_type)
