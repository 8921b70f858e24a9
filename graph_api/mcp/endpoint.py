"""MCP over streamable HTTP. It keeps no state between requests, so any server can answer any of them."""

import asyncio
import sys
from importlib import import_module

from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from graph_api.auth import Authenticator
from graph_api.logs import add_log_fields
from graph_api.mcp.tools import McpCaller
from graph_api.request_errors import RequestError
from memory_graph.access.conversation_rules import agent_for
from memory_graph.model.vocabulary import KeyRole

_SERVER = "graph_api.mcp.server"


class McpEndpoint:
    def __init__(self, auth: Authenticator) -> None:
        self._auth = auth

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, auth = Request(scope), self._auth
        add_log_fields(operation="/mcp")
        _check_origin(request.headers.get("origin"), auth.services.settings.allowed_origins)
        key = await auth.admit(request, KeyRole.RUNTIME)
        agent = await agent_for(auth.services.database, key, request.query_params.get("agent", ""), "agent")
        caller = McpCaller(auth.context_for(key), agent, request.query_params.get("user") or None)
        if _SERVER not in sys.modules:  # The SDK takes a second to import, and most servers never need it.
            await asyncio.to_thread(import_module, _SERVER)
        from graph_api.mcp.server import serve_request

        await serve_request(caller, scope, receive, send)


def _check_origin(origin: str | None, allowed: list[str]) -> None:
    """Refuses a page of a site that is not named, as MCP requires. Clients other than browsers send no Origin.

    The server's own address is no exception, since under DNS rebinding a hostile page has that too.
    """
    if origin is not None and origin not in allowed and "*" not in allowed:
        raise RequestError(403, "FORBIDDEN", "This site may not call /mcp. Name it in RASTRO_CORS_ORIGINS.")
