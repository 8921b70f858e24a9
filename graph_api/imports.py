"""The route that takes a file to import, and answers with lines of JSON as the import goes on."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import FastAPI, Query, Request
from fastapi.responses import Response, StreamingResponse
from starlette.requests import ClientDisconnect

from graph_api.auth import Authenticator
from graph_api.json_bodies import encode
from graph_api.limits import stream_body
from graph_api.request_errors import EXPECTED, UNEXPECTED_MESSAGE, RequestError
from memory_graph.archive.format import is_archive
from memory_graph.imports.choices import checked_choices
from memory_graph.imports.reading import Json
from memory_graph.imports.uploads import Upload
from memory_graph.model.conversations import Agent
from memory_graph.model.errors import DiskFull, ErrorCode, FileError, StartupError, for_the_log
from memory_graph.model.vocabulary import DateOrder

log = logging.getLogger(__name__)

Pairs = Annotated[list[str] | None, Query()]

_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
_LONGEST_NAME = 60


def add_imports(app: FastAPI, auth: Authenticator) -> None:
    services = auth.services

    @app.post("/agents/{id}/imports")
    async def import_file(
        request: Request,
        id: str,
        name: str = "",
        dry_run: bool = False,
        user: str | None = None,
        date_order: DateOrder | None = None,
        time_zone: str | None = None,
        encoding: str | None = None,
        role: Pairs = None,
        column: Pairs = None,
    ) -> Response:
        agent = await auth.subject(request, Agent, id)
        try:
            choices = checked_choices(agent.name, user, date_order, time_zone, encoding, role, column)
        except StartupError as error:
            raise RequestError(400, ErrorCode.INVALID, str(error)) from None
        upload = Upload(services, agent, choices, dry_run)
        with ExitStack() as received:
            path = await _receive(request, name, services.settings.max_upload_bytes, received)
            running = services.detach(_run(upload, path, received.pop_all()))
        return StreamingResponse(_lines(upload.reports(running)), 200, _HEADERS, "application/jsonl")


async def _receive(request: Request, name: str, limit: int, cleanup: ExitStack) -> Path:
    """Saves the body in a folder of its own, under as much of its name as is safe in a path."""
    safe_name = re.sub(r"[^\w .()-]", "_", name)[-_LONGEST_NAME:].strip(". ") or "upload"
    try:
        path = Path(cleanup.enter_context(TemporaryDirectory(prefix="rastro-upload-"))) / safe_name
        with path.open("wb") as file:
            async for chunk in stream_body(request, "max_upload_bytes", limit):
                await asyncio.to_thread(file.write, chunk)
    except ClientDisconnect:
        raise RequestError(400, ErrorCode.INVALID, "The file did not arrive whole. Send it again.") from None
    except OSError as error:
        message = (
            f"The server's temporary folder cannot hold the file ({error.strerror}). Set TMPDIR to another."
        )
        raise RequestError(507, DiskFull.code, message) from None
    return path


async def _run(upload: Upload, path: Path, cleanup: ExitStack) -> Json:
    try:
        if is_archive(path):
            raise FileError(None, "This export of Rastro's has its own agent. Load it with `rastro import`.")
        return await upload.run(path)
    finally:
        await asyncio.to_thread(cleanup.close)


async def _lines(reports: AsyncIterator[Json]) -> AsyncIterator[bytes]:
    try:
        async for report in reports:
            yield encode(report) + b"\n"
    except Exception as error:
        yield encode({"error": _explained(error)}) + b"\n"


def _explained(error: Exception) -> Json:
    if isinstance(error, FileError):
        question = error.question and asdict(error.question)
        return {"code": ErrorCode.INVALID, "message": str(error), "line": error.line, "question": question}
    if isinstance(error, EXPECTED):
        refusal = RequestError.of(error)
        return {"code": refusal.code, "message": refusal.message}
    log.error("An import failed: %s", for_the_log(error))
    return {"code": "INTERNAL", "message": UNEXPECTED_MESSAGE}
